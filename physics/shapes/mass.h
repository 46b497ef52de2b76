#pragma once

#include "physics/shapes/geometry.h"
#include "physics/shapes/round.h"

namespace tumble::physics {

MassProperties massOf(const Round& round);

enum class Overlaps : std::uint8_t { None, Possible };

/// No volume when the surface is too open to enclose anything. It may be inside out. What is inside two of its parts
/// counts once.
MassProperties massOf(const TriangleMesh& surface, Overlaps overlaps = Overlaps::None);

/// The inertia that a unit point mass at this offset adds.
inline Mat3 pointInertia(Vec3 offset)
{
    return Mat3(lengthSquared(offset)) - glm::outerProduct(offset, offset);
}

inline float trace(const Mat3& m)
{
    return m[0][0] + m[1][1] + m[2][2];
}

inline Mat3 diagonal(Vec3 d)
{
    return {d.x, 0.0f, 0.0f, 0.0f, d.y, 0.0f, 0.0f, 0.0f, d.z};
}

} // namespace tumble::physics
