set(baker bake buried_faces field_filling field_store lids zero_surface # fields
          cut_search decomposition piece quick_hull regrouping solid)                   # hulls
list(TRANSFORM baker APPEND .cpp OUTPUT_VARIABLE baker_sources)
list(TRANSFORM baker APPEND .h OUTPUT_VARIABLE baker_headers)

# What a program and its reader of models both need.
tumble_room(assets_common
    SOURCES face_links.cpp file_names.cpp mesh_health.cpp model_bytes.cpp model_wire.cpp surface_samples.cpp
            text_encoding.cpp triangle_tree.cpp
    PUBLIC tumble_base)

# Assimp runs only in this program, which whatever loads a model finds beside itself.
find_package(ZLIB REQUIRED)
tumble_room(model_reader
    SOURCES gltf_outline.cpp model_assembly.cpp model_material.cpp model_outline.cpp model_reader.cpp model_units.cpp
    PUBLIC tumble_assets_common
    PRIVATE assimp::assimp nlohmann_json::nlohmann_json ZLIB::ZLIB)
add_executable(tumble-reader reader_main.cpp)
target_link_libraries(tumble-reader PRIVATE tumble_model_reader)

tumble_room(assets
    SOURCES asset_cache.cpp model.cpp model_tree.cpp nrrd.cpp primitive_fit.cpp reader_process.cpp side_files.cpp
            ${baker_sources}
    PUBLIC tumble_assets_common
    PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
add_dependencies(tumble_assets tumble-reader)

# Any change to these makes the fields and hulls on disk stale, with no version number to forget.
foreach(file ${baker_sources} ${baker_headers} bake_stage.h lanes.h surface_samples.cpp surface_samples.h
        triangle_packet.h triangle_tree.cpp triangle_tree.h)
    file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/${file} digest)
    string(SHA1 stamp "${stamp}${digest}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
set_source_files_properties(field_store.cpp PROPERTIES COMPILE_DEFINITIONS TUMBLE_BAKER_STAMP="${stamp}")
