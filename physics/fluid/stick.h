#pragma once

#include "core/base/spine.h"
#include "physics/fluid/particle_solver.h"

namespace tumble::fluid {

/// How a slender body rolls about its spine in a fluid. One that is thinner than a few particles would be spun wildly
/// by single ones, and would bat them away. So while it is wet, it rolls with the inertia of the water around it.
class Stick {
public:
    Stick(const Body& body, const Settings& settings);

    const Spine& spine() const { return spine_; }
    /// As the fluid meets it.
    Mat3 inverseInertia() const;
    Vec3 spin() const;
    /// The body's part of its stand-in's load.
    Load ownPart(Load load, float dt) const;

private:
    Body body_;
    Spine spine_;
    float rollYield_ = 0.0f; // its own inverse inertia about the spine
    float ownShare_ = 1.0f;  // of the inertia that it rolls with
    float rippleRate_;       // 1/s
    float dragRate_ = 0.0f;  // of its roll, 1/s
};

} // namespace tumble::fluid
