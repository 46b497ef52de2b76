#include "core/assets/solid.h"

#include "core/assets/surface_samples.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace tumble::assets {
namespace {

constexpr std::size_t kSamples = 160; // of each kind

TriangleMesh simplified(const TriangleMesh& mesh, float error, std::size_t mostTriangles)
{
    const std::uint32_t* given = mesh.triangles[0].data();
    const std::size_t count = 3 * mesh.triangles.size();
    const float* positions = &mesh.vertices[0].x;
    const std::size_t vertices = mesh.vertices.size();
    std::vector<std::uint32_t> kept(count);
    std::size_t size = meshopt_simplify(kept.data(), given, count, positions, vertices, sizeof(Vec3),
                                        std::min(3 * mostTriangles, count), error, 0, nullptr);
    if (size > 12 * mostTriangles) { // edges cannot collapse in a soup of triangles
        size = meshopt_simplifySloppy(kept.data(), given, count, positions, vertices, sizeof(Vec3), 12 * mostTriangles,
                                      1.0f, nullptr);
    }
    if (size == 0) {
        return mesh;
    }
    TriangleMesh result{std::vector<Vec3>(vertices), {}};
    result.vertices.resize(
        meshopt_optimizeVertexFetch(result.vertices.data(), kept.data(), size, positions, vertices, sizeof(Vec3)));
    for (std::size_t i = 0; i < size; i += 3) {
        result.triangles.push_back({kept[i], kept[i + 1], kept[i + 2]});
    }
    return result;
}

Vec3 meanOf(const std::vector<Vec3>& points)
{
    Vec3 sum(0.0f);
    for (const Vec3& point : points) {
        sum += point;
    }
    return sum / static_cast<float>(points.size());
}

} // namespace

Solid::Solid(const TriangleMesh& mesh, float error, std::size_t mostTriangles)
    : mesh_(simplified(mesh, error, mostTriangles)), tree_(mesh_), bounds_(mesh_.bounds()),
      filled_(enclosesVolume(mesh_, tree_))
{
}

bool Solid::contains(Vec3 point) const
{
    return filled_ && bounds_.contains({point, point}) && tree_.enclosure(point) > 0.5f;
}

Excess Solid::excessOf(const Hull& hull, const TriangleMesh& faces, float tolerance) const
{
    Excess excess;
    std::uint32_t hint = 0;
    const auto look = [&](Vec3 point) {
        const TriangleTree::Nearest nearest = tree_.nearest(point, 0.0f, hint);
        hint = nearest.leaf;
        if (const float gap = glm::length(nearest.offset); gap > excess.gap && !contains(point)) {
            excess = {gap, excess.volume, point, point - nearest.offset};
        }
    };
    // Each sample on the hull stands for a cone from the middle, and has a twin at some depth in that cone.
    const Vec3 middle = meanOf(hull.surface.vertices);
    float all = 0.0f;
    float empty = 0.0f;
    float turn = 0.0f;
    for (const auto& [point, normal] : sampleSurface(hull.surface, kSamples)) {
        look(point);
        turn = glm::fract(turn + 1.0f / std::numbers::phi_v<float>);
        const Vec3 twin = glm::mix(middle, point, std::cbrt(turn));
        const float cone = glm::dot(point - middle, normal);
        all += cone;
        if (!contains(twin)) {
            empty += cone;
            look(twin);
        }
    }
    for (const auto& [point, normal] : sampleSurface(faces, kSamples)) {
        if (const Vec3 above = point + 1.2f * tolerance * normal; hull.heightOf(above) < 0.0f) {
            look(above);
        }
    }
    excess.volume = all > 0.0f ? hull.volume * empty / all : 0.0f;
    return excess;
}

} // namespace tumble::assets
