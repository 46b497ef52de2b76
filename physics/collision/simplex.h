#pragma once

#include "physics/shapes/placed.h"

namespace tumble::physics {

// GJK and EPA work in doubles: a pebble on a long ramp is a small difference of large numbers.
using Vec3d = glm::dvec3;

/// A point of the Minkowski difference a − b, with the point of a that it came from.
struct DifferencePoint {
    Vec3d point;
    Vec3 onA;
};

inline DifferencePoint differenceSupport(const Placed& a, const Placed& b, Vec3 direction)
{
    const Vec3 onA = a.coreSupport(direction);
    return {Vec3d(onA) - Vec3d(b.coreSupport(-direction)), onA};
}

/// One to four points of a Minkowski difference.
struct Simplex {
    std::array<DifferencePoint, 4> corners;
    std::array<double, 4> weights;
    int count = 0;

    void add(const DifferencePoint& corner) { corners[count++] = corner; }

    /// Keeps only the corners around the point nearest to the origin, and returns that point. All four stay when they
    /// enclose the origin.
    Vec3d shrinkToNearest();
    Vec3 pointOnA() const;
};

struct Penetration {
    Vec3 normal; // from a to b
    float depth;
    Vec3 pointA;
};

/// The expanding polytope algorithm (van den Bergen, 2001), from a simplex that holds the origin.
Penetration expandPolytope(const Placed& a, const Placed& b, Simplex simplex, double tolerance);

} // namespace tumble::physics
