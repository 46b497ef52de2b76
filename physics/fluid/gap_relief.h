#pragma once

#include "physics/fluid/particle_solver.h"

namespace tumble::fluid {

/// Particles lie in layers in a narrow gap, and each count of layers resists a change with a share of the whole
/// pressure. Under water that outweighs buoyancy: wood would stay on the floor, and a stone would rest well above it.
/// But still water can give a body nothing but Archimedes' lift, so this force makes up the difference.
class GapRelief {
public:
    /// What is known of the body apart from the particles.
    struct Subject {
        float volume = 0.0f;
        bool mayOverlap = false; // its parts, so that it may displace less than that
        float height = 0.0f;     // of its top above its centre
        Vec3 pull{0.0f};         // m/s²: what force fields add to gravity there
    };

    /// Learns from a step. `borne` is all that the liquid gave the body in it, in newtons, but for this relief.
    void follow(const Immersion& immersion, Vec3 borne, const Subject& body, const Settings& liquid, float dt);

    /// On the body, through the next step. The solid across the gap gets the opposite.
    Vec3 force() const { return force_; }
    /// Whether the body has left the gap well behind, or the liquid.
    bool isOver() const { return over_; }

private:
    Vec3 force_{0.0f};
    float most_ = 0.0f; // N that the layers can account for
    std::optional<float> slip_;
    bool over_ = true;
};

} // namespace tumble::fluid
