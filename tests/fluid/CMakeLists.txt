tumble_room(fluid_scenes SOURCES fluid_scenes.cpp PUBLIC tumble_fluid)
tumble_room(fluid_laws SOURCES exchange_laws.cpp solver_laws.cpp solver_laws.h PUBLIC tumble_fluid_scenes tumble_test_support MOC)
tumble_tests(fluid SOURCES cpu_solver_test.cpp gap_relief_test.cpp wide_stages_test.cpp
    LIBRARIES tumble_fluid_laws tumble_test_main hwy::hwy)
