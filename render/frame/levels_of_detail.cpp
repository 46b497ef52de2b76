#include "render/frame/levels_of_detail.h"

#include <meshoptimizer.h>

namespace tumble::render {
namespace {

constexpr std::size_t kFewestTriangles = 400;   // that are worth a coarser level
constexpr std::size_t kMostCollapsed = 200'000; // triangles; collapsing edges takes about a microsecond for each
constexpr float kGreatestError = 0.05f;         // of the mesh's size

/// With no indices when the mesh will not get much coarser.
Mesh simplified(const Mesh& fine)
{
    const float* positions = &fine.vertices.front().position.x;
    const std::size_t count = fine.indices.size();
    Mesh coarse{.indices = std::vector<std::uint32_t>(count), .bounds = fine.bounds, .twoSided = fine.twoSided};
    std::size_t kept = count;
    float error = 0.0f;
    if (count / 3 <= kMostCollapsed) {
        kept = meshopt_simplify(coarse.indices.data(), fine.indices.data(), count, positions, fine.vertices.size(),
                                sizeof(Vertex), count / 4, kGreatestError, 0, &error);
    }
    // Creases and texture seams can lock most edges. Clustering vertices ignores them, and is much quicker.
    if (kept > count / 2) {
        kept = meshopt_simplifySloppy(coarse.indices.data(), fine.indices.data(), count, positions,
                                      fine.vertices.size(), sizeof(Vertex), count / 4, kGreatestError, &error);
    }
    coarse.indices.resize(kept > count / 2 ? 0 : kept);
    coarse.indices.shrink_to_fit();
    coarse.error = fine.error + error * meshopt_simplifyScale(positions, fine.vertices.size(), sizeof(Vertex));
    coarse.vertices.resize(std::min(fine.vertices.size(), coarse.indices.size()));
    coarse.vertices.resize(meshopt_optimizeVertexFetch(coarse.vertices.data(), coarse.indices.data(),
                                                       coarse.indices.size(), fine.vertices.data(),
                                                       fine.vertices.size(), sizeof(Vertex)));
    return coarse;
}

} // namespace

MeshPtr withLevelsOfDetail(Mesh mesh)
{
    if (mesh.indices.size() / 3 >= kFewestTriangles) {
        if (Mesh coarse = simplified(mesh); !coarse.indices.empty()) {
            mesh.coarser = withLevelsOfDetail(std::move(coarse));
        }
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

} // namespace tumble::render
