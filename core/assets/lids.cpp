#include "core/assets/lids.h"

#include "core/assets/surface_samples.h"
#include "core/assets/zero_surface.h"

namespace tumble::assets {
namespace {

constexpr int kBisections = 5;
constexpr float kTolerance = 0.05f; // voxels

/// Moves the crossing to where the winding number is a half. False if it is at a face, and so on no lid.
bool placeOnLid(Crossing& crossing, const DistanceField& field, const TriangleTree& tree)
{
    if (!tree.isClearBetween(Crossing{crossing.voxel, crossing.axis, 0.0f}.point(field),
                             Crossing{crossing.voxel, crossing.axis, 1.0f}.point(field))) {
        return false;
    }
    const bool startsInside = field.at(crossing.voxel.x, crossing.voxel.y, crossing.voxel.z) < 0.0f;
    crossing.share = 0.5f;
    float step = 0.25f;
    for (int i = 0; i < kBisections; ++i, step *= 0.5f) {
        crossing.share += (tree.enclosure(crossing.point(field)) > 0.5f) == startsInside ? step : -step;
    }
    return true;
}

void shortenRow(DistanceField& field, const TriangleTree& lids, int y, int z)
{
    TriangleTree::Nearest nearest;
    float atLeast = 0.0f;
    for (int x = 0; x < field.size.x; ++x, atLeast -= field.voxel) {
        float& value = field.values[field.index(x, y, z)];
        if (atLeast < std::abs(value)) {
            nearest = lids.nearest(field.origin + field.voxel * Vec3(x, y, z), kTolerance * field.voxel, nearest.leaf);
            atLeast = glm::length(nearest.offset);
            value = std::copysign(std::min(std::abs(value), atLeast), value);
        }
    }
}

} // namespace

std::optional<double> addLids(DistanceField& field, const TriangleTree& tree, const BakeStage& stage)
{
    std::vector<Crossing> crossings = crossingsOf(field);
    constexpr int kAtFace = -1;
    if (!stage.part(0.0f, 0.3f).forEach(crossings.size(), 16, [&](std::size_t i) {
            crossings[i].axis = placeOnLid(crossings[i], field, tree) ? crossings[i].axis : kAtFace;
        })) {
        return std::nullopt;
    }
    std::erase_if(crossings, [](const Crossing& crossing) { return crossing.axis == kAtFace; });
    if (crossings.empty()) {
        return stage.reach(1.0f) ? std::optional(0.0) : std::nullopt;
    }
    const TriangleMesh surface = surfaceThrough(field, crossings);
    const TriangleTree lids(surface);
    const bool done = stage.part(0.3f, 1.0f).forRows(field.size, [&](int y, int z) { shortenRow(field, lids, y, z); });
    return done ? std::optional(areaOf(surface)) : std::nullopt;
}

} // namespace tumble::assets
