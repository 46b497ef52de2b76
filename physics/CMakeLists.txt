tumble_room(physics
    SOURCES
        ballast.cpp
        bodies.cpp
        body.cpp
        collision/approach.cpp
        collision/box_index.cpp
        collision/broad_phase.cpp
        collision/contacts.cpp
        collision/epa.cpp
        collision/gjk.cpp
        collision/loose_octree.cpp
        collision/mesh_patches.cpp
        collision/narrow_phase.cpp
        collision/patch.cpp
        collision/ray.cpp
        collision/sat.cpp
        collision/separation.cpp
        collision/spatial_hash.cpp
        collision/sweeps.cpp
        coupling.cpp
        field_pushes.cpp
        footprint.cpp
        force_ledger.cpp
        joints/chain_batch.cpp
        joints/chain_passes.cpp
        joints/joint_geometry.cpp
        joints/joint_row.cpp
        joints/joint_solver.cpp
        joints/joints.cpp
        joints/linkage.cpp
        joints/linkage_blows.cpp
        joints/linkage_solve.cpp
        joints/skyline.cpp
        joints/springs.cpp
        shapes/box_tree.cpp
        shapes/geometry.cpp
        shapes/mass.cpp
        shapes/overlaps.cpp
        shapes/placed.cpp
        shapes/polytope.cpp
        shapes/round.cpp
        shapes/stand_ins.cpp
        shapes/surface.cpp
        slices.cpp
        soft/cluster.cpp
        soft/clustering.cpp
        soft/flight.cpp
        soft/holds.cpp
        soft/layouts.cpp
        soft/rig.cpp
        soft/soft_body.cpp
        soft/soft_contacts.cpp
        soft/soft_world.cpp
        soft/solid_contacts.cpp
        soft/solid_contacts_solve.cpp
        soft/threads.cpp
        soft/weave.cpp
        solver/bounces.cpp
        solver/contact_batch.cpp
        solver/contact_passes.cpp
        solver/contact_rows.cpp
        solver/contact_solver.cpp
        solver/grab.cpp
        solver/group_solver.cpp
        solver/impact.cpp
        solver/islands.cpp
        solver/mover_passes.cpp
        solver/movers.cpp
        solver/solver.cpp
        solver/untangle.cpp
        world.cpp
        world_edits.cpp
        world_queries.cpp
        world_reports.cpp
    PUBLIC tumble_base
    PRIVATE hwy::hwy PkgConfig::qhull
    PRECOMPILE <algorithm> <memory> <optional> <span> <variant> <vector> <glm/gtc/quaternion.hpp>)

# The inner loops are made of small vector operations, which must be inlined.
target_compile_options(tumble_physics PRIVATE $<$<CONFIG:Release>:-O3> -fno-semantic-interposition)
target_compile_definitions(tumble_physics PRIVATE GLM_FORCE_INLINE)

# SSSE3 would add only build time.
set_source_files_properties(joints/chain_passes.cpp soft/threads.cpp solver/contact_passes.cpp solver/contact_rows.cpp
    solver/mover_passes.cpp PROPERTIES
    COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|${TUMBLE_SIZELESS_SIMD})"
    SKIP_PRECOMPILE_HEADERS ON)
