#pragma once

#include "physics/collision/patch.h"

namespace tumble::physics {

/// A patch as the solver needs it, with the forces that start the next solution. Vectors are in world axes.
struct Manifold {
    struct Point {
        Vec3 anchorA; // from the centre of mass
        Vec3 anchorB;
        float gap;
        float force;   // at the end of the last step
        float impulse; // over the last step
    };

    Vec3 normal{0.0f}; // from a to b
    int count = 0;
    float friction = 0.0f;
    float restitution = 0.0f;
    float rollingArm = 0.0f; // resisting torque per normal force, m
    float size = 0.0f;       // of the pair, m

    float steadyForce = 0.0f; // the total force, smoothed over about a second
    float tangle = 0.0f;      // the depth of an overlap that it was born with, which the gaps leave out
    Vec3 frictionForce{0.0f}; // on b
    float twistTorque = 0.0f;
    Vec3 rollingTorque{0.0f};
    std::array<Point, Patch::kMostKept> storage;

    std::span<Point> points() { return {storage.data(), static_cast<std::size_t>(count)}; }
    std::span<const Point> points() const { return {storage.data(), static_cast<std::size_t>(count)}; }

    float totalForce() const
    {
        float total = 0.0f;
        for (const Point& point : points()) {
            total += point.force;
        }
        return total;
    }
};

} // namespace tumble::physics
