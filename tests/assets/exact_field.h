#pragma once

#include "core/base/distance_field.h"
#include "core/base/triangle_mesh.h"

namespace tumble::test {

/// The distance from each voxel of the grid to the nearest face, in double precision and with none of the baker's code.
/// The sign counts the faces that a ray passes, so it means something for a closed mesh only.
std::vector<float> exactDistances(const TriangleMesh& mesh, const DistanceField& grid);

} // namespace tumble::test
