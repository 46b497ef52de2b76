#pragma once

#include "core/base/result.h"
#include "core/base/triangle_mesh.h"
#include "physics/shapes/four.h"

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
    Vec3 middle{0.0f}; // of the vertices

    /// The faces and the vertices again, four at a time.
    struct FourFaces {
        FourVectors normal;
        Four offset;

        Four heightOf(Vec3 point) const { return normal.dot(point) - offset; }
    };
    std::vector<FourFaces> planes;
    std::vector<FourVectors> points;

    Vec3 support(Vec3 direction) const;
    TriangleMesh surface() const;
};

Polytope boxPolytope(Vec3 half);
Result<Polytope> convexHull(std::span<const Vec3> points);

} // namespace tumble::physics
