tumble_tests(engine
    SOURCES animation_test.cpp binding_test.cpp collider_test.cpp examples_test.cpp field_test.cpp fluid_load_test.cpp
            fluid_test.cpp light_body_test.cpp linked_files_test.cpp measure_test.cpp monkey_test.cpp plumbing_test.cpp
            ragdoll_test.cpp run.cpp simulation_test.cpp snapshot_test.cpp soft_test.cpp soft_view_test.cpp sweep_test.cpp
            timeline_test.cpp view_test.cpp wet.cpp
    LIBRARIES tumble_engine tumble_test_meshes tumble_test_main)
target_compile_definitions(engine_tests PRIVATE TUMBLE_RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/recordings")
