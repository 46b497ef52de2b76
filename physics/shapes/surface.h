#pragma once

#include "core/base/handle.h"
#include "core/base/triangle_mesh.h"
#include "physics/shapes/box_tree.h"

namespace tumble::physics {

/// Creases gentler than this many radians count as flat.
inline constexpr float kFlatCrease = 0.005f;

/// The unit direction from an edge toward a triangle's far vertex, at right angles to the edge.
inline Vec3 awayFromEdge(Vec3 from, Vec3 to, Vec3 far)
{
    const Vec3 along = to - from;
    const Vec3 out = far - from;
    return normalizeOr(out - along * (glm::dot(out, along) / lengthSquared(along)), Vec3(0.0f));
}

/// Two-sided triangles that know their neighbours, so that inner edges can be told from real ones.
struct Surface {
    TriangleMesh mesh;
    /// For the edge from corner i to the next: the far vertex of the triangle across it, or kNoIndex on a border.
    std::vector<TriangleMesh::Triangle> across;
    /// Bits 0 to 2: seen from the front, that edge is a border or a ridge. Bits 3 to 5: the same from the back.
    std::vector<std::uint8_t> ridged;
    BoxTree tree;

    Surface() = default;
    /// Triangles with no area are left out.
    explicit Surface(TriangleMesh source);

    std::array<Vec3, 3> corners(std::uint32_t triangle) const
    {
        const auto& [a, b, c] = mesh.triangles[triangle];
        return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
    }
};

} // namespace tumble::physics
