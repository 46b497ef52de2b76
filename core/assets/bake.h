#pragma once

#include "core/base/distance_field.h"
#include "core/base/jobs.h"
#include "core/base/result.h"
#include "core/base/triangle_mesh.h"

#include <functional>

namespace tumble::assets {

inline constexpr int kMinResolution = 8;
inline constexpr int kMaxResolution = 512;

enum class BakeMode : std::uint8_t {
    Auto,  // solid if the mesh all but encloses a volume, else shell
    Solid, // holes are closed by the winding number
    Shell, // a skin on both sides of the faces, for sheets and terrain
};

/// In voxels: over half a diagonal, so that the skin has no gaps.
inline constexpr float kShellHalfWidth = 0.875f;

struct BakeOptions {
    int resolution = 64; // voxels on the longest side, padding included
    BakeMode mode = BakeMode::Auto;

    auto operator<=>(const BakeOptions&) const = default;
};

/// Told the share done, from 0 to 1, on the thread that asked for the bake. Returning false cancels it.
using Progress = std::function<bool(float)>;

struct Bake {
    DistanceField field;
    BakeMode mode = BakeMode::Solid; // never Auto
    std::vector<std::string> warnings;
    int wallResolution = 0; // when walls are too thin for the voxels, the one that would do; it may be past the limit
    float wall = 0.0f;      // and then their thickness
};

/// For a bake whose walls are too thin, with its sizes as they are on an object of this scale.
std::string thinWallWarning(const Bake& bake, float scale = 1.0f);

/// The grid that a bake of these bounds would fill, without values. It reaches two voxels past the bounds.
DistanceField gridFor(const Aabb& bounds, int resolution);

/// The resolution at which a mesh's thin walls, and anything as wide as `detail`, are two voxels across. It may be
/// past the limit.
int resolutionFor(const TriangleMesh& mesh, float detail);

/// Distances are within a quarter of a voxel, and are the same for any thread count. Those of a solid are to its outer
/// surface: buried faces do not count, and holes have lids. Faces must agree with their neighbours (see orientFaces); a
/// model's already do.
Result<Bake> bake(const TriangleMesh& mesh, const BakeOptions& options, Jobs& jobs, const Progress& progress = {});

} // namespace tumble::assets
