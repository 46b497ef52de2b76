tumble_tests(render DISPLAY
    SOURCES device_test.cpp frame_test.cpp gpu_solver_test.cpp main.cpp renderer_test.cpp
    LIBRARIES tumble_fluid_laws tumble_render_compute tumble_render_passes tumble_render_rhi Qt6::OpenGL)

add_executable(fluid_bench fluid_bench.cpp)
target_link_libraries(fluid_bench PRIVATE tumble_assets tumble_fluid_scenes tumble_render_compute tumble_render_passes)
