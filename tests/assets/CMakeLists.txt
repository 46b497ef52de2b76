tumble_room(test_meshes SOURCES meshes.cpp PUBLIC tumble_base Qt6::Core)
tumble_tests(assets SOURCES bake_test.cpp model_test.cpp LIBRARIES tumble_assets tumble_test_meshes tumble_test_main)
