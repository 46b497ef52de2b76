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
    /// The faces again, four at a time, for loops that the compiler can vectorise.
    struct FourFaces {
        std::array<float, 4> x, y, z, offset;
    };
    std::vector<FourFaces> planes;

    /// Calls `found(face, gap)` with how far the points are, at the least, outside each face's plane.
    template <class Found>
    void forGaps(std::span<const Vec3> points, const Found& found) const
    {
        for (std::size_t block = 0; block < planes.size(); ++block) {
            const FourFaces& four = planes[block];
            std::array<float, 4> least{kInfinity, kInfinity, kInfinity, kInfinity};
            for (const Vec3& point : points) {
#pragma GCC unroll 1
                for (int i = 0; i < 4; ++i) {
                    const float height = four.x[i] * point.x + four.y[i] * point.y + four.z[i] * point.z;
                    least[i] = height < least[i] ? height : least[i];
                }
            }
            for (std::size_t i = 0; i < 4 && 4 * block + i < faces.size(); ++i) {
                found(faces[4 * block + i], least[i] - four.offset[i]);
            }
        }
    }

    Vec3 support(Vec3 direction) const;
    TriangleMesh surface() const;
};

Polytope boxPolytope(Vec3 half);
Result<Polytope> convexHull(std::span<const Vec3> points);

} // namespace tumble::physics
