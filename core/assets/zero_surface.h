#pragma once

#include "core/base/distance_field.h"
#include "core/base/triangle_mesh.h"

namespace tumble::assets {

/// Where a field changes sign between a voxel and the next one along an axis.
struct Crossing {
    glm::ivec3 voxel{0};
    int axis = 0;
    float share = 0.0f; // of the way to the next voxel

    Vec3 point(const DistanceField& field) const;
};

/// All of them, placed by linear interpolation.
std::vector<Crossing> crossingsOf(const DistanceField& field);

/// A surface net (Gibson 1998): a vertex for each cell, at the mean of its crossings, and two triangles around each
/// crossing, which face the positive side.
TriangleMesh surfaceThrough(const DistanceField& field, const std::vector<Crossing>& crossings);

} // namespace tumble::assets
