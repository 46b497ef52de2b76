tumble_tests(editor DISPLAY
    SOURCES main.cpp driver.cpp files_test.cpp inspector_test.cpp journey_test.cpp tools_test.cpp viewport_test.cpp
            panels_test.cpp scene_dock_test.cpp
    LIBRARIES tumble_main_window tumble_render_compute tumble_test_meshes
    PRECOMPILE <QApplication> <QComboBox> <QMainWindow> <QOpenGLWidget> <QTemporaryDir> <QUndoStack> <filesystem>)
target_sources(editor_tests PRIVATE bake_dialog_test.cpp building_tools_test.cpp display_test.cpp fluid_tools_test.cpp
    live_tools_test.cpp soft_tools_test.cpp)
target_sources(editor_tests PRIVATE lab_driver.cpp lab_test.cpp tutorial_test.cpp)
target_sources(editor_tests PRIVATE import_dialog_test.cpp model_links_test.cpp)

target_sources(editor_tests PRIVATE scene_export_test.cpp)

foreach(scale 1.25 1.5 2)
    add_test(NAME picking_at_scale_${scale}
        COMMAND xvfb-run -a -s "-screen 0 2560x1440x24" $<TARGET_FILE:editor_tests>
                ViewportTest aClickPicksWhatIsDrawnUnderIt)
    set_tests_properties(picking_at_scale_${scale} PROPERTIES
        RESOURCE_LOCK display ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=${scale};QTEST_DISABLE_STACK_DUMP=1")
endforeach()
