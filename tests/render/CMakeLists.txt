tumble_tests(render DISPLAY
    SOURCES gpu_solver_test.cpp main.cpp
    LIBRARIES tumble_fluid_laws tumble_render_compute tumble_render_passes)
