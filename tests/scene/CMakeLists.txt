tumble_tests(scene
    SOURCES arrange_test.cpp edit_test.cpp file_test.cpp path_test.cpp soft_test.cpp
    LIBRARIES tumble_test_main tumble_scene)
target_compile_definitions(scene_tests PRIVATE TUMBLE_DOCS="${PROJECT_SOURCE_DIR}/docs")
add_test(NAME schema COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/schema_test)
