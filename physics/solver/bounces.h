#pragma once

#include "physics/solver/contact_batch.h"

namespace tumble::physics {

/// Restitution, as a run of two-body impacts at their own instants within a substep. One after another, impacts pass
/// along a row of balls as they do in Newton's cradle, and none can add energy.
class Bounces {
public:
    void clear() { bouncy_.clear(); }
    void add(const Link& link) { bouncy_.push_back({link, {}, 0}); }

    /// Slower impacts than `leastSpeed` are left to the contact solver, which does not bounce.
    void resolve(Movers& movers, float leastSpeed, float h);
    /// Adds the impacts to the impulses that the manifolds report.
    void store() const;

private:
    struct Bouncy {
        Link link;
        std::array<float, Patch::kMostKept> impulses;
        std::uint32_t lookedAt;
    };

    std::vector<Bouncy> bouncy_;
    std::vector<std::uint32_t> struckAt_; // per slot: the count of impacts when it last took one
};

} // namespace tumble::physics
