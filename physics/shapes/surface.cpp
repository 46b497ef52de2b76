#include "physics/shapes/surface.h"

#include <algorithm>

namespace tumble::physics {

Surface::Surface(TriangleMesh source) : mesh(std::move(source))
{
    std::erase_if(mesh.triangles, [this](const TriangleMesh::Triangle& triangle) {
        const Vec3 u = mesh.vertices[triangle[1]] - mesh.vertices[triangle[0]];
        const Vec3 v = mesh.vertices[triangle[2]] - mesh.vertices[triangle[0]];
        return !(lengthSquared(glm::cross(u, v)) > 1e-12f * lengthSquared(u) * lengthSquared(v));
    });

    std::vector<std::pair<std::uint64_t, std::uint32_t>> sides; // the edge's two vertices, and 3 × triangle + corner
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        Aabb box;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const auto [low, high] = std::minmax(mesh.triangles[t][i], mesh.triangles[t][(i + 1) % 3]);
            sides.emplace_back(std::uint64_t{low} << 32 | high, 3 * t + i);
            box.add(mesh.vertices[mesh.triangles[t][i]]);
        }
        tree.add(box, t);
    }
    tree.build();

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
            ridged[t] |= far == kNoIndex ? 3 : (rise < -kFlatCrease ? 1 : (rise > kFlatCrease ? 2 : 0));
        }
    }
}

} // namespace tumble::physics
