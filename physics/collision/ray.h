#pragma once

#include "physics/collision/separation.h"

#include <optional>

namespace tumble::physics {

struct RayHit {
    float distance;
    Vec3 normal; // toward the ray's side
};

/// A ray from the origin of the shape's frame of reference, along a unit direction. From inside a solid it misses.
std::optional<RayHit> castRayAt(const Placed& shape, Vec3 direction, float maxDistance);

} // namespace tumble::physics
