tumble_tests(app SOURCES command_line_test.cpp LIBRARIES tumble_test_meshes tumble_test_main Qt6::Gui DISPLAY)
target_compile_definitions(app_tests PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>")
add_dependencies(app_tests tumble)
