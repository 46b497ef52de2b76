#pragma once

#include "core/assets/bake.h"
#include "physics/fluid/particle_solver.h"

namespace tumble::engine {

enum class ParticleDevice : std::uint8_t {
    Auto, // the GPU if it can be had, else the CPU with a warning
    Cpu,
    Gpu,
};

struct SimulationOptions {
    int threads = 0; // zero: one per core
    ParticleDevice particles = ParticleDevice::Auto;
    /// Called on the simulation's thread when the first fluid appears. Its error is shown as the reason for using the
    /// CPU.
    fluid::SolverFactory gpuSolver{};
    /// Follows, and may cancel, the baking of fields for the fluid. A SimulationThread sets its own.
    assets::Progress baking{};
    /// Asked, from any thread, during a step of cloth, of rope, of fluid on the CPU or of very many contacts, which may
    /// take minutes. Returning false fails the step part way, and the simulation is then fit only to be dropped. A
    /// SimulationThread sets its own.
    std::function<bool()> goesOn{};
};

} // namespace tumble::engine
