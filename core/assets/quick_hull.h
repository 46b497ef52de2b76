#pragma once

#include "core/base/triangle_mesh.h"

#include <span>

namespace tumble::assets {

struct Plane {
    Vec3 normal{0.0f, 1.0f, 0.0f};
    float offset = 0.0f;

    static Plane through(Vec3 point, Vec3 normal) { return {normal, glm::dot(normal, point)}; }
    float heightOf(Vec3 point) const { return glm::dot(normal, point) - offset; }
};

struct Hull {
    TriangleMesh surface;
    std::vector<Plane> planes; // of the triangles
    float volume = 0.0f;

    /// Negative inside. Outside, it is no more than the distance.
    float heightOf(Vec3 point) const;
};

/// The convex hull, less the corners that stand out by under about `slack`. Points that are flatter than
/// `leastThickness` are padded to about that. No points give an empty hull.
///
/// This is Quickhull (Barber, Dobkin and Huhdanpaa 1996) on a grid of integers, where every test is exact. The search
/// for cuts needs thousands of rough hulls of degenerate points, which is not what Qhull is made for.
Hull quickHull(std::span<const Vec3> points, float slack, float leastThickness);

} // namespace tumble::assets
