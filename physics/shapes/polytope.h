#pragma once

#include "core/base/result.h"
#include "core/base/triangle_mesh.h"

#include <span>

namespace tumble::physics {

/// A convex solid with flat faces.
struct Polytope {
    struct Face {
        Vec3 normal;
        float offset;        // dot(normal, any corner)
        std::uint32_t first; // in `corners`; they run counter-clockwise
        std::uint32_t count;
    };
    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
        std::uint32_t leftFace; // the one that runs from `from` to `to`
        std::uint32_t rightFace;
    };

    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> corners;
    std::vector<Face> faces;
    std::vector<Edge> edges;

    Vec3 support(Vec3 direction) const;
    TriangleMesh surface() const;
};

Polytope boxPolytope(Vec3 half);
Result<Polytope> convexHull(std::span<const Vec3> points);

} // namespace tumble::physics
