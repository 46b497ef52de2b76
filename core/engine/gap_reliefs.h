#pragma once

#include "physics/coupling.h"
#include "physics/fluid/gap_relief.h"

#include <map>

namespace tumble::engine {

/// Keeps a `fluid::GapRelief` for each free body that lies close to another solid in a liquid.
class GapReliefs {
public:
    /// A body that the fluid is shown in this step.
    struct Share {
        physics::BodyId body;
        Vec3 center; // as in its `Outlook`
        Vec3 toCenterOfMass;
        Vec3 inverseMass;
        Vec3 force{0.0f}; // its own relief, less those of the bodies that face it
        Vec3 torque{0.0f};
    };

    /// Before the fluid's step: fills in the forces and torques.
    void shareAmong(std::span<Share> shares);
    /// After it. The loads begin with one for each share.
    void follow(std::span<const Share> shares, std::span<const fluid::Load> loads, const fluid::ParticleSolver& solver,
                const physics::Coupling& world, float dt);

private:
    struct Relieved {
        physics::BodyId body;
        physics::BodyId facing{};
        Vec3 arm{0.0f}; // from that one's centre, when they last faced each other
        fluid::GapRelief relief{};
    };

    std::map<std::uint32_t, Relieved> relieved_; // by the body's index
};

} // namespace tumble::engine
