#pragma once

#include "physics/shapes/geometry.h"
#include "physics/shapes/polytope.h"
#include "physics/shapes/round.h"
#include "physics/shapes/surface.h"

namespace tumble::physics {

/// Ordered so that a pair's first shape is always a bounded convex one.
enum class ShapeKind : std::uint8_t { Sphere, Capsule, Round, Box, Hull, Triangle, Plane, Mesh };

struct Shape {
    ShapeKind kind = ShapeKind::Sphere;
    float innerRadius = kInfinity; // of a ball that fits inside; it sets the scale of every tolerance
    float outerRadius = kInfinity; // of a ball about the centre of mass that holds it
    Aabb bounds;
    Round round;       // Sphere, Capsule, Round
    Polytope polytope; // Box, Hull
    Surface surface;   // Mesh
    Vec3 planeNormal{0.0f};
    MassProperties mass;
    MassProperties load;   // what it adds to a body: `mass`, unless it stands in for another solid
    float exposure = 1.0f; // the share of its air drag that counts, since stand-ins shelter each other
};

inline bool isConvex(ShapeKind kind)
{
    return kind < ShapeKind::Plane;
}

} // namespace tumble::physics
