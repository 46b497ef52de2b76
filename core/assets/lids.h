#pragma once

#include "core/assets/bake_stage.h"
#include "core/assets/triangle_tree.h"

namespace tumble::assets {

/// Across a hole the sign changes with no face there, so a field of distances to faces jumps, and would fling
/// particles. This counts the surface of that change as faces too. Gives the lids' area, or none when cancelled.
std::optional<double> addLids(DistanceField& field, const TriangleTree& tree, const BakeStage& stage);

} // namespace tumble::assets
