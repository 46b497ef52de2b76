tumble_tests(editor DISPLAY
    SOURCES bake_dialog_test.cpp building_tools_test.cpp chart_test.cpp display_test.cpp driver.cpp
            files_test.cpp fluid_tools_test.cpp import_dialog_test.cpp inspector_test.cpp journey_test.cpp lab_driver.cpp lab_test.cpp
            live_tools_test.cpp main.cpp model_links_test.cpp monkey_test.cpp panels_test.cpp scene_dock_test.cpp
            scene_export_test.cpp soft_tools_test.cpp tools_test.cpp tutorial_test.cpp viewport_test.cpp
    LIBRARIES tumble_main_window tumble_render_compute tumble_test_meshes QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport
    PRECOMPILE <QApplication> <QComboBox> <QMainWindow> <QOpenGLWidget> <QTemporaryDir> <QUndoStack> <filesystem>)

foreach(scale 1.25 1.5 2)
    add_test(NAME picking_at_scale_${scale}
        COMMAND xvfb-run -a -s "-screen 0 2560x1440x24" $<TARGET_FILE:editor_tests>
                ViewportTest aClickPicksWhatIsDrawnUnderIt)
    set_tests_properties(picking_at_scale_${scale} PROPERTIES
        RESOURCE_LOCK display ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=${scale};QTEST_DISABLE_STACK_DUMP=1")
endforeach()
