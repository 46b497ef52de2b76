tumble_tests(editor DISPLAY
    SOURCES main.cpp driver.cpp files_test.cpp inspector_test.cpp journey_test.cpp tools_test.cpp viewport_test.cpp
    LIBRARIES tumble_main_window tumble_render_compute
    PRECOMPILE <QApplication> <QComboBox> <QMainWindow> <QOpenGLWidget> <QTemporaryDir> <QUndoStack> <filesystem>)

add_test(NAME editor_at_150_percent
    COMMAND xvfb-run -a -s "-screen 0 1920x1080x24" $<TARGET_FILE:editor_tests> ViewportTest)
set_tests_properties(editor_at_150_percent PROPERTIES
    RESOURCE_LOCK display ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=1.5")
