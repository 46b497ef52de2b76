tumble_room(render_passes
    SOURCES backdrop_pass.cpp canvas.cpp draw_list.cpp fluid_pass.cpp instance_table.cpp lighting.cpp line_pass.cpp
        mesh_pass.cpp passes.cpp renderer.cpp sky_image.cpp static_batches.cpp storage.cpp
        texture_cache.cpp uniforms.cpp view.cpp
    PUBLIC tumble_render_frame Qt6::Gui
    PRIVATE tumble_render_rhi
    PRECOMPILE <render/rhi/rhi_api.h> <glm/gtc/quaternion.hpp> <functional> <map>)

# FILE:COUNT is compiled COUNT times, with VARIANT defined as 0, 1 and so on, to :/shaders/draw/FILE.VARIANT.qsb.
set(folder ${PROJECT_SOURCE_DIR}/resources/shaders/draw)
file(GLOB includes CONFIGURE_DEPENDS ${folder}/*.glsl)
foreach(shader
        depth.frag:1 fluid_smooth.frag:6 fluid_splat.frag:2 fluid_splat.vert:1 fluid_surface.frag:4 grid.frag:1 ground.frag:24
        inspect.frag:3 line.frag:1 line.vert:1 mesh.frag:24 mesh.vert:1 occlusion.frag:1 occlusion_blur.frag:1
        outline.frag:1 particle.frag:4 particle.vert:3 particle_depth.frag:2 particle_depth.vert:2 plane.vert:1
        screen.vert:1 silhouette.frag:4 silhouette.vert:4 sky.frag:1 sky.vert:1)
    string(REGEX MATCH "(.*):(.*)" _ ${shader})
    math(EXPR last "${CMAKE_MATCH_2} - 1")
    foreach(variant RANGE ${last})
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}.${variant}.qsb)
        add_custom_command(OUTPUT ${output} DEPENDS ${folder}/${CMAKE_MATCH_1} ${includes}
            COMMAND Qt6::qsb --glsl 330 -D VARIANT=${variant} -o ${output} ${folder}/${CMAKE_MATCH_1})
        list(APPEND compiled ${output})
    endforeach()
endforeach()
qt_add_resources(tumble_render_passes draw_shaders PREFIX /shaders/draw BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${compiled})
