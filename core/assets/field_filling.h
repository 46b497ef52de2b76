#pragma once

#include "core/assets/bake.h"
#include "core/assets/triangle_tree.h"

namespace tumble::assets {

/// Gives a grid its values: signed distances to the solid, or to a shell around the faces. False when cancelled.
bool fillField(DistanceField& field, const TriangleTree& tree, bool shell, Jobs& jobs, const Progress& progress);

} // namespace tumble::assets
