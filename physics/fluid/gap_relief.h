#pragma once

#include "physics/fluid/particle_solver.h"

namespace tumble::fluid {

/// Particles lie in layers in a narrow gap, and each count of layers resists a change with a share of the whole
/// pressure. Under water that outweighs buoyancy: wood would stay on the floor, and a stone would rest well above it.
/// But still water can give a body nothing but Archimedes' lift, so this force makes up the difference.
class GapRelief {
public:
    /// Learns from a step. `borne` is all that the liquid gave the body in it, in newtons, but for this relief.
    void follow(const Immersion& immersion, Vec3 borne, float volume, const Settings& liquid, float dt);

    /// On the body, through the next step. The solid across the gap gets the opposite.
    Vec3 force() const { return force_; }
    /// Whether the gap is far enough behind for this to be dropped.
    bool isOver() const { return over_; }

private:
    Vec3 force_{0.0f};
    float most_ = 0.0f; // N that the layers can account for
    std::optional<float> slip_;
    bool over_ = false;
};

} // namespace tumble::fluid
