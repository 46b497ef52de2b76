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

/// A bounding volume hierarchy over a copy of a mesh's triangles, with four children to a node.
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
    /// as dipoles (Barill et al. 2018, "Fast Winding Numbers for Soups and Clouds"): those over `far` radii away.
    float winding(Vec3 point, float far = 2.3f) const;

    /// The winding number without its sign, worked out more finely where it is near a half. Over a half is inside.
    float enclosure(Vec3 point) const;

    /// The first face, front or back.
    std::optional<Hit> castRay(Vec3 origin, Vec3 direction, float maxDistance) const;

    /// Whether no face lies between the points, nor just past either.
    bool isClearBetween(Vec3 from, Vec3 to) const { return !castRay(from - 0.05f * (to - from), to - from, 1.1f); }

private:
    /// A child in each lane. Each has a box, and a coin: a flat cylinder, which on a slanted surface is far tighter.
    struct Node {
        LaneVectors low = LaneVectors::all(Vec3(kInfinity)); // so that nothing is near a lane with no child
        LaneVectors high = LaneVectors::all(Vec3(kInfinity));
        LaneVectors center;
        LaneVectors normal;
        Lanes radius{}; // of the ball that holds the child, too
        Lanes halfThickness{};
        Lanes flux{};                                 // the length of the sum of the area vectors
        std::array<std::uint32_t, kLanes> children{}; // a node's index, a packet's with kLeaf, or zero for none

        /// No more than the true ones.
        Lanes distancesSquared(const LaneVectors& point) const;
    };

    struct Item {
        Vec3 center;
        std::uint32_t face;
    };

    struct Patch;

    Patch addNode(const TriangleMesh& mesh, std::span<Item> items);
    Patch addLeaf(const TriangleMesh& mesh, std::span<const Item> items);
    void adopt(Node& node, std::size_t lane, const Patch& child, std::size_t firstPacket) const;

    std::vector<Node> nodes_;
    std::vector<TrianglePacket> packets_; // one per leaf
};

} // namespace tumble::assets
