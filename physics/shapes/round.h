#pragma once

#include "core/base/math.h"

#include <array>
#include <cstdint>

namespace tumble::physics {

/// The part of a convex surface that faces one way: a point, a line, or a convex polygon.
struct Feature {
    static constexpr int kCapacity = 24;

    std::array<Vec3, kCapacity> points;
    int count = 0;
    Vec3 normal{0.0f}; // of a polygon, outward

    void add(Vec3 point) { points[count++] = point; }
};

/// A solid of revolution about Y, after a linear map. A sphere is a capsule of no length.
struct Round {
    enum class Profile : std::uint8_t { Capsule, Cylinder, Cone };

    Profile profile = Profile::Capsule;
    float radius = 0.0f;
    float halfLength = 0.0f;
    Mat3 stretch{1.0f};

    Vec3 support(Vec3 direction) const;
    Feature feature(Vec3 direction) const;
    /// The radius of a ball that fits inside.
    float innerRadius() const;
};

} // namespace tumble::physics
