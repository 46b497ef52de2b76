#pragma once

#include "physics/shapes/geometry.h"

#include <span>

namespace tumble::physics {

/// A convex shape, placed in the frame of a solid that it collides for.
struct StandIn {
    Geometry geometry;
    Pose pose{};
};

struct PosedShape {
    ShapePtr shape;
    Pose pose{};
};

/// Shapes that as colliders of one body have the mass and inertia of the solid, as `Mesh` defines them, and about the
/// air drag of one hull around them all. One that is too thin to simulate is left out.
Result<std::vector<PosedShape>> makeStandIns(const TriangleMesh& solid, std::span<const StandIn> standIns,
                                             const Mat3& stretch = Mat3(1.0f));

} // namespace tumble::physics
