tumble_room(render_passes
    SOURCES backdrop_pass.cpp canvas.cpp draw_list.cpp line_pass.cpp mesh_pass.cpp outline_pass.cpp particle_pass.cpp
        renderer.cpp targets.cpp texture_cache.cpp view.cpp
    PUBLIC tumble_render_frame Qt6::Gui
    PRIVATE tumble_render_rhi
    PRECOMPILE <render/rhi/rhi_api.h> <glm/gtc/quaternion.hpp>)
tumble_shaders(tumble_render_passes draw 330
    depth.frag grid.frag ground.frag line.frag line.vert mesh.frag mesh.vert mesh_mask.vert mesh_shadow.vert
    outline.frag outline.vert particle.frag particle.vert particle_shadow.frag particle_shadow.vert plane.vert
    sky.frag sky.vert)
