# Each example is NAME:TITLE, and is built in as text.
set(examples
    "welcome:Welcome" "ramp:Ramp race" "pendulum:Pendulums" "newtons_cradle:Newton's cradle" "dominoes:Dominoes"
    "arch:Arch" "bridge:Bridge" "car:Car" "gear_train:Gear train" "t_handle:Tumbling T-handle"
    "flag:Flag" "tablecloth:Tablecloth pull" "hammock:Hammock" "wrecking_ball:Wrecking ball" "pulley:Pulleys"
    "ragdolls:Ragdolls on stairs" "orbits:Orbits" "falling_stack:Falling stack"
    "dam_break:Dam break" "water_wheel:Water wheel" "boat:Boat" "pouring:Pouring" "hourglass:Hourglass"
    "fountain:Fountain")
set(rows "")
foreach(example IN LISTS examples)
    string(REGEX MATCH "^([^:]+):(.+)$" _ "${example}")
    set(file ${PROJECT_SOURCE_DIR}/resources/scenes/${CMAKE_MATCH_1}.tumble)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND rows "Example{\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\", R\"scene(${text})scene\"},\n")
endforeach()
file(CONFIGURE OUTPUT example_rows.inc CONTENT "@rows@" @ONLY)

set(rows "")
foreach(model cup fountain hourglass)
    set(file ${PROJECT_SOURCE_DIR}/resources/scenes/models/${model}.obj)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND rows "ModelFile{\"${model}.obj\", R\"model(${text})model\"},\n")
endforeach()
file(CONFIGURE OUTPUT model_rows.inc CONTENT "@rows@" @ONLY)

find_package(Threads REQUIRED)
tumble_room(engine
    SOURCES
        # A run.
        animator.cpp command.cpp field_binding.cpp field_settings.cpp fluid_binding.cpp fluid_coupling.cpp fluid_solids.cpp gap_reliefs.cpp
        joint_fit.cpp mount.cpp plan.cpp plumbing.cpp report.cpp scene_binding.cpp sim_frame.cpp simulation.cpp
        simulation_thread.cpp snapshots.cpp soft_binding.cpp soft_plan.cpp wet_layers.cpp
        # What is drawn of it.
        appearance.cpp cameras.cpp debug_drawing.cpp drawable.cpp joint_drawing.cpp middles.cpp outline.cpp picking.cpp
        scene_view.cpp scene_view_queries.cpp signs.cpp soft_drawing.cpp stand_in_drawing.cpp variant_view.cpp
        # Scenes and their files.
        draft.cpp examples.cpp keep_poses.cpp linked_files.cpp mass_distribution.cpp packing.cpp rope_ends.cpp
        scene_check.cpp shape_library.cpp

        measure/analysis.cpp measure/derived.cpp measure/quantities.cpp measure/sweep.cpp measure/trial.cpp
        measure/watch.cpp

        time/branches.cpp time/command_kinds.cpp time/command_record.cpp time/keyframes.cpp time/parts_file.cpp
        time/recording.cpp time/recording_reader.cpp time/recording_writer.cpp time/timeline.cpp
    PRIVATE PkgConfig::zstd
    PUBLIC tumble_scene tumble_assets tumble_physics tumble_fluid tumble_render_frame Threads::Threads
    PRECOMPILE <filesystem> <functional> <map> <set> <unordered_map> <variant> <glm/gtc/quaternion.hpp>)
target_include_directories(tumble_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
