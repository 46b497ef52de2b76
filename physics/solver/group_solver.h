#pragma once

#include "physics/joints/joint_solver.h"
#include "physics/solver/bounces.h"
#include "physics/solver/contact_solver.h"
#include "physics/solver/grab.h"
#include "physics/solver/islands.h"

namespace tumble::physics {

/// What one step works on.
struct SolverStep {
    Bodies& bodies;
    Contacts& contacts;
    Joints& joints;
    const Islands& islands;
    const WorldSettings& settings;
    const Grab& grab;
    std::vector<Event>& events;
    float dt; // of a slice, if the step has several
    float wholeDt;
    const std::function<bool()>& goesOn; // may be empty
};

/// Noted while a body is in the cache, which spares the rest of the step a look at most bodies.
struct Outcome {
    bool failed = false; // its motion is no longer finite
    bool strayed = false;
    bool fast = false;
};

/// Whole islands that take the same number of substeps.
struct Group {
    int substeps;
    std::span<const std::uint32_t> bodies;
    std::span<const std::uint32_t> pairs;
    std::span<const std::uint32_t> joints;
    std::span<Outcome> outcomes; // of its bodies
};

/// Takes a group through all the substeps of a step. It writes only to what is in the group.
class GroupSolver {
public:
    /// Returns whether a joint broke.
    bool solve(const SolverStep& step, const Group& group, Jobs& jobs);

private:
    void gather(const SolverStep& step, const Group& group);
    void finish(const SolverStep& step, const Group& group, float h, Jobs& jobs);

    std::vector<std::uint32_t> slotOf_;
    std::uint32_t firstUnmoved_ = 0;
    std::vector<Link> links_;
    Movers movers_;
    ContactSolver contactSolver_;
    Bounces bounces_;
    JointSolver jointSolver_;
};

} // namespace tumble::physics
