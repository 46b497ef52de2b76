#pragma once

#include "core/assets/bake_stage.h"
#include "core/assets/triangle_tree.h"

namespace tumble::assets {

/// The faces less those with solid on both sides, as where parts overlap or touch, cut to a fraction of `voxel`. It is
/// empty if nothing is buried, and none when cancelled. `closed` says that winding numbers are whole.
std::optional<TriangleMesh> withoutBuriedFaces(const TriangleMesh& mesh, const TriangleTree& tree, bool closed,
                                               float voxel, const BakeStage& stage);

} // namespace tumble::assets
