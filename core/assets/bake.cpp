#include "core/assets/bake.h"

#include "core/assets/field_filling.h"

#include <algorithm>
#include <sstream>

namespace tumble::assets {
namespace {

constexpr int kPadding = 2;              // voxels
constexpr int kSpare = 2 * kPadding + 1; // voxel centres on the longest side that span none of the mesh
constexpr std::size_t kSurfaceSamples = 512;
constexpr std::size_t kThinSamples = kSurfaceSamples / 20; // sharp rims and whiskers are not walls
constexpr float kEnclosing = 0.85f; // mean winding behind the faces: 1 for a closed mesh, 0.5 for a flat sheet

float longestSide(const Aabb& bounds)
{
    const Vec3 size = bounds.size();
    return std::max({size.x, size.y, size.z});
}

struct Sample {
    Vec3 point; // just behind a face
    Vec3 inward;
};

/// Points spread over the surface by area.
std::vector<Sample> sampleSurface(const TriangleMesh& mesh)
{
    double area = 0.0;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        area += glm::length(areaVector(cornersOf(mesh, face)));
    }
    const float depth = 1e-4f * longestSide(mesh.bounds());
    std::vector<Sample> samples;
    double passed = 0.0;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        const Corners corners = cornersOf(mesh, face);
        const Vec3 vector = areaVector(corners);
        const Vec3 inward = -normalizeOr(vector, Vec3(0.0f));
        passed += glm::length(vector);
        while ((static_cast<double>(samples.size()) + 0.5) * area < passed * kSurfaceSamples) {
            samples.push_back({(corners[0] + corners[1] + corners[2]) / 3.0f + depth * inward, inward});
        }
    }
    return samples;
}

float meanWinding(const TriangleTree& tree, const std::vector<Sample>& samples)
{
    float sum = 0.0f;
    for (const Sample& sample : samples) {
        sum += std::clamp(tree.winding(sample.point), 0.0f, 1.0f);
    }
    // An open mesh may be inside out as a whole, and then has 0 behind its faces.
    const float mean = sum / static_cast<float>(samples.size());
    return std::max(mean, 1.0f - mean);
}

/// The thickness that only a twentieth of the surface falls below. Infinite for a sheet.
float wallThickness(const TriangleTree& tree, const std::vector<Sample>& samples, float side)
{
    std::vector<float> depths(std::max(samples.size(), kThinSamples + 1), kInfinity);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto hit = tree.castRay(samples[i].point, samples[i].inward, kInfinity);
        if (hit && glm::dot(hit->normal, samples[i].inward) > 0.0f) {
            depths[i] = hit->distance + 1e-4f * side;
        }
    }
    std::nth_element(depths.begin(), depths.begin() + kThinSamples, depths.end());
    return depths[kThinSamples];
}

int resolutionAcross(float side, float width)
{
    return std::max(static_cast<int>(std::min(std::ceil(2.0f * side / width), 1e6f)) + kSpare, kMinResolution);
}

std::string thinWallWarning(float wall, float voxel, int needed)
{
    std::ostringstream text;
    text.precision(3);
    text << "thin walls: about " << wall * 1000.0f << " mm, beside voxels of " << voxel * 1000.0f
         << " mm, so fluid may leak; ";
    if (needed <= kMaxResolution) {
        text << "a resolution of " << needed << " would do";
    } else {
        text << "use the shell mode";
    }
    return text.str();
}

} // namespace

DistanceField gridFor(const Aabb& bounds, int resolution)
{
    DistanceField grid;
    grid.voxel = longestSide(bounds) / static_cast<float>(resolution - kSpare);
    grid.size = glm::min(glm::ivec3(glm::ceil(bounds.size() / grid.voxel)) + kSpare, resolution);
    grid.origin = bounds.center() - 0.5f * grid.voxel * Vec3(grid.size - 1);
    return grid;
}

int resolutionFor(const TriangleMesh& mesh, float detail)
{
    const float side = longestSide(mesh.bounds());
    return resolutionAcross(side, std::min(detail, wallThickness(TriangleTree(mesh), sampleSurface(mesh), side)));
}

Result<Bake> bake(const TriangleMesh& mesh, const BakeOptions& options, Jobs& jobs, const Progress& progress)
{
    if (options.resolution < kMinResolution || options.resolution > kMaxResolution) {
        return Error{"resolution " + std::to_string(options.resolution) + " is outside the limits, " +
                     std::to_string(kMinResolution) + " to " + std::to_string(kMaxResolution)};
    }
    const std::vector<Sample> samples = sampleSurface(mesh);
    if (samples.empty()) {
        return Error{"the mesh has no area"};
    }
    const TriangleTree tree(mesh);
    const Aabb bounds = mesh.bounds();
    Bake result{gridFor(bounds, options.resolution), options.mode, {}};
    DistanceField& field = result.field;
    if (result.mode == BakeMode::Auto) {
        result.mode = meanWinding(tree, samples) > kEnclosing ? BakeMode::Solid : BakeMode::Shell;
    }
    const float side = longestSide(bounds);
    if (const float wall = wallThickness(tree, samples, side); result.mode == BakeMode::Solid && wall < field.voxel) {
        result.warnings.push_back(thinWallWarning(wall, field.voxel, resolutionAcross(side, wall)));
    }

    if (!fillField(field, tree, result.mode == BakeMode::Shell, jobs, progress)) {
        return Error{"the bake was cancelled"};
    }
    return result;
}

} // namespace tumble::assets
