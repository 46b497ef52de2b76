tumble_room(scene
    SOURCES animation.cpp csv.cpp document.cpp edit.cpp edit_record.cpp field_reference.cpp formula.cpp
            hierarchy.cpp json.cpp json_schema.cpp object.cpp part.cpp property.cpp
            property_path.cpp quantity.cpp ragdoll.cpp records.cpp scene.cpp scene_reader.cpp scene_writer.cpp
            spelling.cpp tables.cpp validation.cpp value.cpp
    PUBLIC tumble_base
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::muparser
    PRECOMPILE <filesystem> <map> <set> <unordered_map> <variant> <glm/gtc/quaternion.hpp>)
