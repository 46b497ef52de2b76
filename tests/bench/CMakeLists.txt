# The peers are optional, are built only on request, and are never linked into the product.
tumble_room(peer SOURCES peer.cpp PUBLIC tumble_base PRIVATE tumble_assets nlohmann_json::nlohmann_json)
set_target_properties(tumble_peer PROPERTIES EXCLUDE_FROM_ALL ON)

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
    add_executable(peer_bullet EXCLUDE_FROM_ALL bullet.cpp)
    target_link_libraries(peer_bullet PRIVATE tumble_peer PkgConfig::bullet)
endif()

set(TUMBLE_JOLT_PREFIX "" CACHE PATH "Where conda-forge's jolt-physics is installed")
if(TUMBLE_JOLT_PREFIX)
    find_package(Jolt REQUIRED PATHS ${TUMBLE_JOLT_PREFIX} NO_DEFAULT_PATH)
    # The package is built in its Distribution configuration; these features must match it.
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
    add_executable(peer_jolt EXCLUDE_FROM_ALL jolt.cpp)
    target_compile_options(peer_jolt PRIVATE -fno-rtti)
    target_link_directories(peer_jolt PRIVATE ${TUMBLE_JOLT_PREFIX}/lib)
    target_link_libraries(peer_jolt PRIVATE tumble_peer Jolt::Jolt)
endif()

add_executable(bench_scaling EXCLUDE_FROM_ALL scaling.cpp)
target_link_libraries(bench_scaling PRIVATE tumble_physics tumble_test_allocations)

add_executable(bench_broad_phase EXCLUDE_FROM_ALL broad_phase.cpp)
target_link_libraries(bench_broad_phase PRIVATE tumble_physics)

add_executable(bench_recording EXCLUDE_FROM_ALL recording.cpp)
target_link_libraries(bench_recording PRIVATE tumble_engine tumble_render_compute Qt6::Gui)

add_executable(bench_editor EXCLUDE_FROM_ALL editor.cpp)
target_link_libraries(bench_editor PRIVATE tumble_main_window Qt6::Test)

add_executable(bench_bake EXCLUDE_FROM_ALL bake.cpp)
target_link_libraries(bench_bake PRIVATE tumble_assets tumble_test_meshes)
find_library(OPENVDB_LIBRARY openvdb)
find_path(BOOST_HEADERS boost/numeric/conversion/conversion_traits.hpp) # OpenVDB's headers include it
find_library(IMATH_LIBRARY Imath)
if(OPENVDB_LIBRARY AND BOOST_HEADERS AND IMATH_LIBRARY)
    tumble_room(peer_openvdb SOURCES openvdb.cpp PRIVATE ${OPENVDB_LIBRARY} ${IMATH_LIBRARY} TBB::tbb)
    # Clang rejects Debian 12's Boost, so the file is kept out of the list that clang-tidy reads.
    set_target_properties(tumble_peer_openvdb PROPERTIES EXCLUDE_FROM_ALL ON CXX_STANDARD 17 EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(tumble_peer_openvdb PRIVATE -O3) # as OpenVDB itself is built
    target_link_libraries(bench_bake PRIVATE tumble_peer_openvdb)
    target_compile_definitions(bench_bake PRIVATE TUMBLE_HAS_OPENVDB)
endif()

set(TUMBLE_COACD_PREFIX "" CACHE PATH "Where conda-forge's libcoacd is installed")
if(TUMBLE_COACD_PREFIX)
    add_executable(peer_coacd EXCLUDE_FROM_ALL coacd.cpp)
    target_include_directories(peer_coacd PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(peer_coacd SYSTEM PRIVATE ${TUMBLE_COACD_PREFIX}/include)
    target_link_directories(peer_coacd PRIVATE ${TUMBLE_COACD_PREFIX}/lib) # with the newer C++ library that it needs
    target_link_libraries(peer_coacd PRIVATE _coacd)
endif()

add_executable(bench_decompose EXCLUDE_FROM_ALL decompose.cpp)
target_link_libraries(bench_decompose PRIVATE tumble_assets)
