tumble_room(fluid_scenes SOURCES fluid_scenes.cpp PUBLIC tumble_fluid)
