#pragma once

#include "physics/joints/joint_solver.h"
#include "physics/solver/contact_batch.h"

namespace tumble::physics {

/// Restitution, as a run of two-body impacts at their own instants within a substep. One after another, impacts pass
/// along a row of balls as they do in Newton's cradle, and none can add energy.
class Bounces {
public:
    void clear() { bouncy_.clear(); }
    void add(const Link& link) { bouncy_.push_back({link, {}, 0}); }
    /// A flag for each slot, set for the dynamic ones that may bounce.
    std::span<const std::uint8_t> flagSlots(std::size_t slots, std::uint32_t firstUnmoved);

    /// Slower impacts than `leastSpeed` are left to the contact solver, which does not bounce. Returns whether there
    /// were any others.
    bool resolve(Movers& movers, JointSolver& joints, float leastSpeed, float h, float wholeDt);
    /// Adds the impacts to the impulses that the manifolds report.
    void store() const;

private:
    struct Bouncy {
        Link link;
        std::array<float, Patch::kMostKept> impulses;
        std::uint32_t lookedAt;
    };

    std::vector<Bouncy> bouncy_;
    std::vector<std::uint8_t> flags_;
    std::vector<Blow> blows_;
    std::vector<std::uint32_t> struckAt_; // per slot: the count of impacts when it last took one
};

} // namespace tumble::physics
