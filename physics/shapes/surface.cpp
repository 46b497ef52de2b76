#include "physics/shapes/surface.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// Builds the tree, and puts the triangles and vertices in its order: what is near in space is then near in memory.
void arrange(TriangleMesh& mesh, BoxTree& tree)
{
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        Aabb box;
        for (const std::uint32_t vertex : mesh.triangles[t]) {
            box.add(mesh.vertices[vertex]);
        }
        tree.add(box, t);
    }
    tree.build();
    TriangleMesh arranged;
    std::vector<std::uint32_t> moved(mesh.vertices.size(), kNoIndex);
    for (const std::uint32_t t : tree.renumber()) {
        for (std::uint32_t& vertex : arranged.triangles.emplace_back(mesh.triangles[t])) {
            if (moved[vertex] == kNoIndex) {
                moved[vertex] = static_cast<std::uint32_t>(arranged.vertices.size());
                arranged.vertices.push_back(mesh.vertices[vertex]);
            }
            vertex = moved[vertex];
        }
    }
    mesh = std::move(arranged);
}

} // namespace

Surface::Surface(TriangleMesh source) : mesh(std::move(source))
{
    std::erase_if(mesh.triangles, [this](const TriangleMesh::Triangle& triangle) {
        const Vec3 u = mesh.vertices[triangle[1]] - mesh.vertices[triangle[0]];
        const Vec3 v = mesh.vertices[triangle[2]] - mesh.vertices[triangle[0]];
        return !(lengthSquared(glm::cross(u, v)) > 1e-12f * lengthSquared(u) * lengthSquared(v));
    });
    arrange(mesh, tree);

    std::vector<std::pair<std::uint64_t, std::uint32_t>> sides; // the edge's two vertices, and 3 × triangle + corner
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            const auto [low, high] = std::minmax(mesh.triangles[t][i], mesh.triangles[t][(i + 1) % 3]);
            sides.emplace_back(std::uint64_t{low} << 32 | high, 3 * t + i);
        }
    }
    std::sort(sides.begin(), sides.end());
    across.assign(mesh.triangles.size(), {kNoIndex, kNoIndex, kNoIndex});
    const auto link = [this](std::uint32_t side, std::uint32_t other) {
        across[side / 3][side % 3] = mesh.triangles[other / 3][(other + 2) % 3];
    };
    for (std::size_t i = 1; i < sides.size(); ++i) {
        if (sides[i].first == sides[i - 1].first) {
            link(sides[i].second, sides[i - 1].second);
            link(sides[i - 1].second, sides[i].second);
        }
    }

    ridged.assign(mesh.triangles.size(), 0);
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        const std::array<Vec3, 3> own = corners(t);
        const Vec3 front = glm::normalize(glm::cross(own[1] - own[0], own[2] - own[0]));
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t far = across[t][i];
            const float rise =
                far == kNoIndex ? 0.0f : glm::dot(front, awayFromEdge(own[i], own[(i + 1) % 3], mesh.vertices[far]));
            ridged[t] |= (far == kNoIndex ? 9 : (rise < -kFlatCrease ? 1 : (rise > kFlatCrease ? 8 : 0))) << i;
        }
    }
}

} // namespace tumble::physics
