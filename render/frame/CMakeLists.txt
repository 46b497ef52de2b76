tumble_room(render_frame SOURCES camera.cpp mesh.cpp soft_mesh.cpp PUBLIC tumble_base)
