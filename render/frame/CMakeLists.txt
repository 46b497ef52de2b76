tumble_room(render_frame SOURCES camera.cpp levels_of_detail.cpp mesh.cpp soft_mesh.cpp
    PUBLIC tumble_base PRIVATE meshoptimizer::meshoptimizer)
