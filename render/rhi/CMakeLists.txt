tumble_room(render_rhi SOURCES device.cpp driver_log.cpp PUBLIC tumble_base Qt6::Gui Qt6::GuiPrivate)

# tumble_shaders(TARGET FOLDER GLSL_VERSION FILE…)
# Compiles files of resources/shaders/FOLDER into the target, as :/shaders/FOLDER/FILE.qsb.
function(tumble_shaders target folder version)
    set(root ${PROJECT_SOURCE_DIR}/resources/shaders)
    file(GLOB includes CONFIGURE_DEPENDS ${root}/${folder}/*.glsl ${PROJECT_SOURCE_DIR}/physics/${folder}/stages/*
        ${PROJECT_SOURCE_DIR}/core/base/*.inl)
    list(TRANSFORM ARGN PREPEND ${root}/${folder}/ OUTPUT_VARIABLE files)
    qt_add_shaders(${target} ${folder}_shaders PREFIX /shaders BASE ${root} GLSL ${version} NOHLSL NOMSL QUIET
        FILES ${files})
    # qt_add_shaders does not follow #include.
    foreach(name IN LISTS ARGN)
        add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/.qsb/${folder}/${name}.qsb APPEND DEPENDS ${includes})
    endforeach()
endfunction()
