#include "core/engine/field_settings.h"

#include "core/engine/mount.h"

#include <algorithm>

namespace tumble::engine {
namespace {

constexpr std::size_t kDefaultVoxels = 1 << 21; // the most in a field that nobody chose a resolution for
constexpr int kLeastDefaultResolution = 24;
constexpr float kAspectsPerDoubling = 4.0f;

std::size_t voxelsIn(const Aabb& bounds, int resolution)
{
    const DistanceField grid = assets::gridFor(bounds, resolution);
    return grid.index(0, 0, grid.size.z);
}

int resolutionWithin(const Aabb& bounds, int wanted, std::size_t mostVoxels)
{
    int resolution = std::min(wanted, assets::kMaxResolution);
    while (voxelsIn(bounds, resolution) > mostVoxels) {
        --resolution;
    }
    return resolution;
}

int resolutionKeepingDetail(const Aabb& before, Vec3 aspect, int resolution)
{
    const float finer = largestOf(before.size() * aspect) / largestOf(before.size()) * largestOf(1.0f / aspect);
    const float wanted = std::fmin(finer * static_cast<float>(resolution), static_cast<float>(assets::kMaxResolution));
    return std::max(resolution, resolutionWithin({before.min * aspect, before.max * aspect}, static_cast<int>(wanted),
                                                 std::max(voxelsIn(before, resolution), kDefaultVoxels)));
}

} // namespace

FieldFrame::FieldFrame(const Mat3& stretch)
    : scale(largestOf(axisLengths(stretch))),
      aspect(glm::exp2(glm::round(kAspectsPerDoubling * glm::log2(axisLengths(stretch) / scale)) / kAspectsPerDoubling))
{
}

float FieldFrame::spacingWithin(float spacing) const
{
    return spacing / std::exp2(std::ceil(std::log2(scale) - 0.01f));
}

std::vector<std::string> FieldFrame::remarksOn(const assets::Bake& bake, float spacing) const
{
    std::vector<std::string> remarks = bake.warnings;
    std::ranges::replace(remarks, assets::thinWallWarning(bake), assets::thinWallWarning(bake, scale));
    const float standoff = assets::kShellHalfWidth * bake.field.voxel * scale;
    if (bake.mode == assets::BakeMode::Shell && standoff > spacing) {
        remarks.push_back(
            "its shell holds fluid " + std::to_string(std::lround(1000.0f * standoff)) +
            " mm off the surface, which is more than the particle spacing. A higher resolution would thin it");
    }
    return remarks;
}

std::shared_ptr<const TriangleMesh> inProportions(std::shared_ptr<const TriangleMesh> mesh, Vec3 aspect)
{
    if (aspect == Vec3(1.0f)) {
        return mesh;
    }
    TriangleMesh scaled = *mesh;
    std::ranges::for_each(scaled.vertices, [aspect](Vec3& vertex) { vertex *= aspect; });
    return std::make_shared<const TriangleMesh>(std::move(scaled));
}

assets::BakeOptions bakeOptionsOf(const scene::Sdf& sdf, const Aabb& bounds, Vec3 aspect)
{
    const int resolution =
        aspect == Vec3(1.0f) ? sdf.resolution : resolutionKeepingDetail(bounds, aspect, sdf.resolution);
    switch (sdf.mode) {
    case scene::SdfMode::Solid: return {resolution, assets::BakeMode::Solid};
    case scene::SdfMode::Shell: return {resolution, assets::BakeMode::Shell};
    case scene::SdfMode::Auto: break;
    }
    return {resolution, assets::BakeMode::Auto};
}

int defaultResolution(const TriangleMesh& mesh, float spacing)
{
    return resolutionWithin(mesh.bounds(), std::max(assets::resolutionFor(mesh, spacing), kLeastDefaultResolution),
                            kDefaultVoxels);
}

scene::Sdf defaultSdf(const std::shared_ptr<const TriangleMesh>& mesh, const FieldFrame& frame, float spacing)
{
    const int wanted = defaultResolution(*inProportions(mesh, frame.aspect), frame.spacingWithin(spacing));
    const Aabb bounds = mesh->bounds();
    scene::Sdf sdf{assets::kMinResolution};
    while (bakeOptionsOf(sdf, bounds, frame.aspect).resolution < wanted) {
        ++sdf.resolution;
    }
    return sdf;
}

} // namespace tumble::engine
