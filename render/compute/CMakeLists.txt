tumble_room(render_compute
    SOURCES buffer_copies.cpp field_atlas.cpp gpu_solver.cpp particle_buffers.cpp view_pool.cpp
    PUBLIC tumble_fluid
    PRIVATE tumble_render_rhi
    PRECOMPILE <render/rhi/rhi_api.h> <glm/gtc/quaternion.hpp>)
tumble_shaders(tumble_render_compute fluid 430
    carry_solids.comp collide.comp count.comp curl.comp measure.comp move.comp near_solids.comp neighbours.comp
    press_walls.comp pressure.comp publish.comp push_bodies.comp scan_blocks.comp scan_offsets.comp scatter.comp
    shear.comp sort.comp strain.comp stress.comp swirl.comp thicken.comp tighten.comp)
