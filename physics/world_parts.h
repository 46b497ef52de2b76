#pragma once

#include "physics/collision/sweeps.h"
#include "physics/slices.h"
#include "physics/solver/solver.h"
#include "physics/solver/untangle.h"
#include "physics/world.h"

namespace tumble::physics {

/// All that decides what happens next.
struct WorldState {
    WorldSettings settings;
    Bodies bodies;
    Joints joints;
    BroadPhase broadPhase;
    Contacts contacts;
    Grab grab;
    SubstepFloor floor;
    bool edited = true; // since the last step began
    std::vector<Event> events;
};

/// The state, and the memory that a step works in, which copies do not need.
struct World::Parts : WorldState {
    explicit Parts(WorldState state) : WorldState(std::move(state)) {}

    void checkMotion(std::span<const std::uint32_t> among);
    void wakeEdited();
    /// False if nothing moves.
    bool findPairs(float dt, Jobs& jobs);
    void takeSlice(float wholeDt, int count, int substeps, Jobs& jobs, const std::function<bool()>& goesOn);

    Slices slices;
    Islands islands;
    Solver solver;
    Sweeps sweeps;
    Untangle untangle;
    StageTimes times;
};

} // namespace tumble::physics
