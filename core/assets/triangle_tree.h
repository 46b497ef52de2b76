#pragma once

#include "core/assets/triangle_packet.h"
#include "core/base/triangle_mesh.h"

#include <optional>
#include <span>

namespace tumble::assets {

inline Corners cornersOf(const TriangleMesh& mesh, std::size_t face)
{
    const TriangleMesh::Triangle& triangle = mesh.triangles[face];
    return {mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
}

/// Along the normal, and as long as the area.
inline Vec3 areaVector(const Corners& corners)
{
    return 0.5f * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// The share of all directions from the point that the triangle covers; negative when the point is in front of it.
float windingOf(const Corners& corners, Vec3 point);

/// In lengths of the direction, to the front or the back. Infinite for a miss.
float rayDistance(const Corners& corners, Vec3 origin, Vec3 direction);

/// A bounding volume hierarchy over a copy of a mesh's triangles.
class TriangleTree {
public:
    struct Nearest {
        Vec3 offset{0.0f}; // from the surface to the point
        std::uint32_t leaf = 0;
    };

    struct Hit {
        float distance = 0.0f; // in lengths of the ray's direction
        Vec3 normal{0.0f};     // of the face's front
    };

    /// The mesh needs at least one triangle.
    explicit TriangleTree(const TriangleMesh& mesh);

    /// The distance is at most `tolerance` too large. The leaf found for a point nearby makes the search faster.
    Nearest nearest(Vec3 point, float tolerance = 0.0f, std::uint32_t hint = 0) const;

    /// The generalised winding number: 1 inside, 0 outside, and smoothly between them near a hole. Far clusters count
    /// as dipoles (Barill et al. 2018, "Fast Winding Numbers for Soups and Clouds").
    float winding(Vec3 point) const;

    /// The first face, front or back.
    std::optional<Hit> castRay(Vec3 origin, Vec3 direction, float maxDistance) const;

private:
    struct Node {
        Aabb box;
        std::uint32_t first = 0; // a leaf's first triangle, or a branch's first child with the second after it
        std::uint32_t count = 0; // zero for a branch
    };

    struct Dipole {
        Vec3 center{0.0f};
        float area = 0.0f;
        Vec3 areaVector{0.0f};
        float radiusSquared = 0.0f;
    };

    struct Item {
        Vec3 center;
        std::uint32_t face;
    };

    void build(const TriangleMesh& mesh, std::uint32_t index, std::span<Item> items);

    std::vector<Node> nodes_;
    std::vector<Dipole> dipoles_; // one per node
    std::vector<Corners> triangles_;
    std::vector<TrianglePacket> packets_; // one per leaf
};

} // namespace tumble::assets
