#pragma once

#include "physics/world.h"

namespace tumble::physics {

struct WorldState;

/// What a body is given in one step, at and about its centre of mass: a blow as the step begins, and a load throughout.
struct Push {
    Vec3 impulse{0.0f};
    Vec3 angularImpulse{0.0f};
    Vec3 force{0.0f};
    Vec3 torque{0.0f};

    /// The push that moves a body as a force that varies through the step would. `total` is that force's impulse, and
    /// `moment` weighs each part of it by the time that was left. The two angular ones are the same for a torque.
    static Push matching(Vec3 total, Vec3 moment, Vec3 angularTotal, Vec3 angularMoment, float dt);
};

/// The way into a world for what acts on its bodies at every step.
class Coupling {
public:
    explicit Coupling(World& world) : world_(world) {}

    /// Cheaper than the world's own forces, since it does not count as an edit. It wakes the body.
    void push(BodyId body, const Push& push);
    const WorldState& state() const;
    static const WorldState& stateOf(const World& world);

private:
    World& world_;
};

} // namespace tumble::physics
