# A library of its own, so that tests can drive the real window.
tumble_room(main_window MOC SOURCES main_menus.cpp main_window.cpp PUBLIC tumble_editor)
target_compile_options(tumble_main_window PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(tumble
    main.cpp run_editor.cpp display.cpp user_cache.cpp
    commands/bake.cpp commands/check.cpp commands/console.cpp commands/export.cpp commands/import.cpp
    commands/inputs.cpp commands/render.cpp commands/replay.cpp commands/run.cpp commands/save.cpp commands/session.cpp
    commands/sweep.cpp)
target_compile_definitions(tumble PRIVATE TUMBLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tumble PRIVATE tumble_main_window tumble_engine tumble_render_passes tumble_render_compute CLI11::CLI11 Qt6::Gui)
# Parsing flags needs no speed, and CLI11 is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
