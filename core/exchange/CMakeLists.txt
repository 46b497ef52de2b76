tumble_room(exchange
    SOURCES gltf_colliders.cpp gltf_entry.cpp gltf_export.cpp gltf_file.cpp gltf_joint_reader.cpp gltf_joint_writer.cpp
            gltf_looks.cpp gltf_motion.cpp gltf_physics_reader.cpp gltf_physics_writer.cpp gltf_shapes.cpp level.cpp
            model_import.cpp omissions.cpp particle_files.cpp principal_axes.cpp scene_export.cpp
    PUBLIC tumble_engine
    PRECOMPILE <filesystem> <functional> <map> <set> <unordered_map> <variant> <glm/gtc/quaternion.hpp>)
# The time goes into simulating, and this compiles much faster.
target_compile_options(tumble_exchange PRIVATE $<$<CONFIG:Release>:-O1>)
