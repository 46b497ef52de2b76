tumble_room(assets
    SOURCES asset_cache.cpp bake.cpp field_filling.cpp mesh_health.cpp model.cpp model_bytes.cpp model_material.cpp
            model_reader.cpp nrrd.cpp triangle_tree.cpp
    PUBLIC tumble_base
    PRIVATE assimp::assimp)
