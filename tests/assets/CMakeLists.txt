tumble_room(test_meshes SOURCES exact_field.cpp meshes.cpp PUBLIC tumble_base Qt6::Core)
tumble_tests(assets
    SOURCES bake_test.cpp brick_pairs.cpp decomposition_test.cpp field_store_test.cpp mesh_health_test.cpp
            model_test.cpp model_tree_test.cpp primitive_fit_test.cpp side_files_test.cpp
    LIBRARIES tumble_assets tumble_test_allocations tumble_test_meshes tumble_test_main)
