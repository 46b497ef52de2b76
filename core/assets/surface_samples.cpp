#include "core/assets/surface_samples.h"

#include "core/assets/triangle_tree.h"

namespace tumble::assets {

double areaOf(const TriangleMesh& mesh)
{
    double area = 0.0;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        area += glm::length(areaVector(cornersOf(mesh, face)));
    }
    return area;
}

std::vector<SurfaceSample> sampleSurface(const TriangleMesh& mesh, std::size_t count)
{
    const glm::dvec2 stride(0.7548776662466927, 0.5698402909980532); // Roberts's R2 sequence covers a square evenly
    const double area = areaOf(mesh);
    std::vector<SurfaceSample> samples;
    double passed = 0.0;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        const Corners corners = cornersOf(mesh, face);
        const Vec3 vector = areaVector(corners);
        passed += glm::length(vector);
        while ((static_cast<double>(samples.size()) + 0.5) * area < passed * static_cast<double>(count)) {
            Vec2 at(glm::fract(0.25 + stride * static_cast<double>(samples.size())));
            at = at.x + at.y > 1.0f ? 1.0f - at : at;
            samples.push_back({corners[0] + at.x * (corners[1] - corners[0]) + at.y * (corners[2] - corners[0]),
                               normalizeOr(vector, Vec3(0.0f))});
        }
    }
    return samples;
}

float hairOf(const Aabb& bounds)
{
    const Vec3 hair = 1e-4f * bounds.size() + 5e-7f * glm::abs(bounds.center());
    return largestOf(hair);
}

bool enclosesVolume(const TriangleMesh& mesh, const TriangleTree& tree)
{
    constexpr std::size_t kSamples = 512;
    const float hair = hairOf(mesh.bounds());
    // On the more enclosed side of a face: 1 for a closed mesh, a half for a flat sheet, 0 for one with two sides.
    float sum = 0.0f;
    for (const auto& [point, normal] : sampleSurface(mesh, kSamples)) {
        const float behind = std::abs(tree.winding(point - hair * normal));
        sum += std::min(std::max(behind, std::abs(tree.winding(point + hair * normal))), 1.0f);
    }
    return sum / kSamples > 0.85f;
}

} // namespace tumble::assets
