#include "core/assets/bake.h"

#include "core/assets/buried_faces.h"
#include "core/assets/field_filling.h"
#include "core/assets/lids.h"
#include "core/assets/surface_samples.h"

#include <algorithm>
#include <sstream>

namespace tumble::assets {
namespace {

constexpr int kPadding = 2;              // voxels
constexpr int kSpare = 2 * kPadding + 1; // voxel centres on the longest side that span none of the mesh
constexpr std::size_t kThinSamples = 25;
constexpr double kWallShare = 25.0 / 512.0; // of the surface: sharp rims and whiskers are not walls
constexpr double kLeastWallShare = 0.002;
constexpr double kLeastWallVoxels = 100.0;   // of area
constexpr double kOpeningShare = 0.02;       // of the surface: a smaller lid is taken to mend a fault
constexpr double kLeastOpeningShare = 0.002; // the same for a slender shape

/// Whether every edge is run along as often one way as the other, so that winding numbers are whole.
bool isClosed(const TriangleMesh& mesh)
{
    const auto scrambled = [](std::uint64_t from, std::uint64_t to) {
        std::uint64_t bits = from << 32 | to;
        for (int round = 0; round < 3; ++round) {
            bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15;
        }
        return bits;
    };
    std::uint64_t balance = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        balance += scrambled(a, b) + scrambled(b, c) + scrambled(c, a);
        balance -= scrambled(b, a) + scrambled(c, b) + scrambled(a, c);
    }
    return balance == 0;
}

/// The thickness that only a share of the surface falls below, among faces whose far side is at least so `parallel`, as
/// a cosine. Infinite for a sheet.
float thicknessOf(const TriangleMesh& mesh, const TriangleTree& tree, double share, float parallel)
{
    const float hair = hairOf(mesh.bounds());
    std::vector<float> depths(kThinSamples + 1, kInfinity);
    for (const auto& [point, normal] : sampleSurface(mesh, static_cast<std::size_t>(kThinSamples / share))) {
        const auto hit = tree.castRay(point - hair * normal, -normal, kInfinity);
        if (hit && glm::dot(hit->normal, normal) < -parallel) {
            depths.push_back(hit->distance + hair);
        }
    }
    std::nth_element(depths.begin(), depths.begin() + kThinSamples, depths.end());
    return depths[kThinSamples];
}

float wallThickness(const TriangleMesh& mesh, const TriangleTree& tree)
{
    return thicknessOf(mesh, tree, kWallShare, 0.0f);
}

/// The same, or less if a small part of a large mesh has thin walls many voxels wide.
float leastWallThickness(const TriangleMesh& mesh, const TriangleTree& tree, float voxel)
{
    const double share = std::max(kLeastWallShare, kLeastWallVoxels * voxel * voxel / areaOf(mesh));
    return std::min(wallThickness(mesh, tree), share < kWallShare ? thicknessOf(mesh, tree, share, 0.98f) : kInfinity);
}

int resolutionAcross(float side, float width)
{
    return std::max(static_cast<int>(std::min(std::ceil(2.0f * side / width), 1e6f)) + kSpare, kMinResolution);
}

/// Whether lids of this area close more than faults. A pipe's are 25 (volume ÷ area)², however long it is.
bool areOpenings(double lids, double area, const DistanceField& field)
{
    const auto inside = static_cast<double>(std::ranges::count_if(field.values, [](float at) { return at < 0.0f; }));
    const double girth = inside * field.voxel * field.voxel * field.voxel / area;
    return lids > kOpeningShare * area || (lids > kLeastOpeningShare * area && lids > 12.0 * girth * girth);
}

/// False when cancelled. `chosen` says that the user asked for a solid.
bool bakeSolid(Bake& result, bool chosen, const TriangleMesh& mesh, const TriangleTree& tree, const BakeStage& stage)
{
    DistanceField& field = result.field;
    const bool closed = isClosed(mesh);
    const std::optional<TriangleMesh> exposed =
        withoutBuriedFaces(mesh, tree, closed, field.voxel, stage.part(0.0f, 0.1f));
    if (!exposed) {
        return false;
    }
    std::optional<TriangleTree> trimmed;
    const TriangleTree& surface = exposed->triangles.empty() ? tree : trimmed.emplace(*exposed);
    if (const float wall = leastWallThickness(trimmed ? *exposed : mesh, surface, field.voxel); wall < field.voxel) {
        result.wallResolution = resolutionAcross(largestOf(mesh.bounds().size()), wall);
        result.wall = wall;
        result.warnings.push_back(thinWallWarning(result));
    }
    if (!fillField(field, {surface, &tree, closed}, stage.part(0.1f, closed ? 1.0f : 0.75f))) {
        return false;
    }
    const std::optional<double> lids = closed ? 0.0 : addLids(field, tree, stage.part(0.75f, 1.0f));
    if (!chosen && lids && areOpenings(*lids, areaOf(mesh), field)) {
        result.warnings.emplace_back("it was taken as a solid, and its openings were closed. If fluid should get in, "
                                     "as into a cup or a pipe, use the shell mode");
    }
    return lids.has_value();
}

Result<Bake> bakeWithinLimits(const TriangleMesh& mesh, const BakeOptions& options, const BakeStage& stage)
{
    const TriangleTree tree(mesh);
    Bake result{gridFor(mesh.bounds(), options.resolution), options.mode, {}};
    if (result.mode == BakeMode::Auto) {
        result.mode = enclosesVolume(mesh, tree) ? BakeMode::Solid : BakeMode::Shell;
    }
    if (result.mode == BakeMode::Solid ? bakeSolid(result, options.mode == BakeMode::Solid, mesh, tree, stage)
                                       : fillField(result.field, {tree}, stage)) {
        return result;
    }
    return Error{"the bake was cancelled"};
}

} // namespace

std::string thinWallWarning(const Bake& bake, float scale)
{
    const float toMillimetres = 1000.0f * scale;
    std::ostringstream text;
    text.precision(3);
    text << "thin walls: about " << bake.wall * toMillimetres << " mm, beside voxels of "
         << bake.field.voxel * toMillimetres << " mm, so fluid may leak; ";
    if (bake.wallResolution <= kMaxResolution) {
        text << "a resolution of " << bake.wallResolution << " would do";
    } else {
        text << "use the shell mode";
    }
    return text.str();
}

DistanceField gridFor(const Aabb& bounds, int resolution)
{
    DistanceField grid;
    grid.voxel = largestOf(bounds.size()) / static_cast<float>(resolution - kSpare);
    grid.size = glm::min(glm::ivec3(glm::ceil(bounds.size() / grid.voxel)) + kSpare, resolution);
    grid.origin = bounds.center() - 0.5f * grid.voxel * Vec3(grid.size - 1);
    return grid;
}

int resolutionFor(const TriangleMesh& mesh, float detail)
{
    return resolutionAcross(largestOf(mesh.bounds().size()), std::min(detail, wallThickness(mesh, TriangleTree(mesh))));
}

Result<Bake> bake(const TriangleMesh& mesh, const BakeOptions& options, Jobs& jobs, const Progress& progress)
{
    if (options.resolution < kMinResolution || options.resolution > kMaxResolution) {
        return Error{"resolution " + std::to_string(options.resolution) + " is outside the limits, " +
                     std::to_string(kMinResolution) + " to " + std::to_string(kMaxResolution)};
    }
    if (!(areaOf(mesh) > 0.0)) {
        return Error{"the mesh has no area"};
    }
    try {
        return bakeWithinLimits(mesh, options, {jobs, progress});
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory to bake at a resolution of " + std::to_string(options.resolution)};
    }
}

} // namespace tumble::assets
