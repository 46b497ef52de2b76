#pragma once

#include "physics/body_def.h"

namespace tumble::physics {

struct Body;
class Movers;

/// A critically damped spring from a point of a body to a target.
struct Grab {
    /// The held body within a step, or its stand-in.
    struct Held {
        Vec3 center;
        Quat rotation;
        Vec3 velocity;
        Vec3 spin;
        Vec3 inverseMass;
        Mat3 inverseInertia;
    };

    struct Change {
        Vec3 velocity;
        Vec3 spin;
    };

    BodyId body{};
    Vec3 localPoint{0.0f};
    Vec3 target{0.0f};

    /// In a substep of `h` seconds.
    Change changeOf(const Body& real, const Held& held, float h) const;
    void pull(Movers& movers, std::uint32_t slot, const Body& real, float h) const;
};

} // namespace tumble::physics
