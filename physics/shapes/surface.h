#pragma once

#include "core/base/handle.h"
#include "core/base/triangle_mesh.h"
#include "physics/shapes/box_tree.h"

namespace tumble::physics {

/// Two-sided triangles that know their neighbours, so that inner edges can be told from real ones.
struct Surface {
    TriangleMesh mesh;
    /// For the edge from corner i to the next: the far vertex of the triangle across it, or kNoIndex on a border.
    std::vector<TriangleMesh::Triangle> across;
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
