#pragma once

#include "core/base/math.h"

#include <array>
#include <cstdint>
#include <vector>

namespace tumble {

/// Bare geometry in metres. Triangles wind counter-clockwise seen from outside, and share welded vertices.
struct TriangleMesh {
    using Triangle = std::array<std::uint32_t, 3>;

    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;

    Aabb bounds() const
    {
        Aabb box;
        for (const Vec3& vertex : vertices) {
            box.add(vertex);
        }
        return box;
    }
};

} // namespace tumble
