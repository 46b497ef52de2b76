tumble_room(fluid
    SOURCES cpu_solver.cpp gap_relief.cpp neighbour_sums.cpp particle_solver.cpp solid_set.cpp step_plan.cpp
        stick.cpp stress_sums.cpp wet_layer.cpp wide_stages.cpp
    PUBLIC tumble_base
    PRIVATE hwy::hwy)

set_source_files_properties(neighbour_sums.cpp stress_sums.cpp wide_stages.cpp PROPERTIES
    COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${TUMBLE_SIZELESS_SIMD})")
