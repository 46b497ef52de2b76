tumble_tests(physics
    SOURCES
        allocation_test.cpp
        broad_phase_test.cpp
        cloth_test.cpp
        contact_test.cpp
        determinism_test.cpp
        editing_test.cpp
        flight_test.cpp
        joint_test.cpp
        lab.cpp
        query_test.cpp
        rope_test.cpp
        separation_test.cpp
        shape_test.cpp
        tunnelling_test.cpp
    LIBRARIES tumble_test_main tumble_test_allocations tumble_physics hwy::hwy)
