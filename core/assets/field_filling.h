#pragma once

#include "core/assets/bake_stage.h"
#include "core/assets/triangle_tree.h"

namespace tumble::assets {

/// What a field is the distance to.
struct FieldSource {
    const TriangleTree& surface;
    const TriangleTree* solid = nullptr; // its winding number gives the sign; null for a shell around the surface
    bool closed = false;                 // the sign changes at the surface only
};

/// Gives a grid its values. False when cancelled.
bool fillField(DistanceField& field, const FieldSource& source, const BakeStage& stage);

} // namespace tumble::assets
