tumble_tests(render DISPLAY
    SOURCES device_test.cpp frame_test.cpp gpu_solver_test.cpp main.cpp renderer_test.cpp
            cost_test.cpp driver_fault_test.cpp gl_table.h reference_test.cpp shading_test.cpp studio.h
    LIBRARIES tumble_fluid_laws tumble_render_compute tumble_render_passes tumble_render_rhi Qt6::OpenGL)
target_compile_definitions(render_tests PRIVATE TUMBLE_REFERENCES="${CMAKE_CURRENT_SOURCE_DIR}/references")

add_executable(fluid_bench fluid_bench.cpp)
target_link_libraries(fluid_bench PRIVATE tumble_assets tumble_fluid_scenes tumble_render_compute tumble_render_passes
                                          hwy::hwy)
