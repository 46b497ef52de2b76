tumble_room(render_frame SOURCES camera.cpp mesh.cpp PUBLIC tumble_base)
