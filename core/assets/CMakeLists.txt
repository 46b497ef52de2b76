set(baker bake buried_faces field_filling field_store lids surface_samples triangle_tree zero_surface)
list(TRANSFORM baker APPEND .cpp OUTPUT_VARIABLE baker_sources)
list(TRANSFORM baker APPEND .h OUTPUT_VARIABLE baker_headers)

tumble_room(assets
    SOURCES asset_cache.cpp mesh_health.cpp model.cpp model_bytes.cpp model_material.cpp model_reader.cpp nrrd.cpp
            side_files.cpp ${baker_sources}
    PUBLIC tumble_base
    PRIVATE assimp::assimp nlohmann_json::nlohmann_json)

# Any change to the baker makes the fields on disk stale, with no version number to forget.
foreach(file ${baker_sources} ${baker_headers} bake_stage.h lanes.h triangle_packet.h)
    file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/${file} digest)
    string(SHA1 stamp "${stamp}${digest}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
set_source_files_properties(field_store.cpp PROPERTIES COMPILE_DEFINITIONS TUMBLE_BAKER_STAMP="${stamp}")
