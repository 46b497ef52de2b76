set(baker bake buried_faces field_filling lids surface_samples triangle_tree zero_surface)
list(TRANSFORM baker APPEND .cpp OUTPUT_VARIABLE baker_sources)

tumble_room(assets
    SOURCES asset_cache.cpp mesh_health.cpp model.cpp model_bytes.cpp model_material.cpp model_reader.cpp nrrd.cpp
            ${baker_sources}
    PUBLIC tumble_base
    PRIVATE assimp::assimp)
