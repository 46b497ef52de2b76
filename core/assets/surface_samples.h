#pragma once

#include "core/base/triangle_mesh.h"

namespace tumble::assets {

class TriangleTree;

struct SurfaceSample {
    Vec3 point;
    Vec3 normal;
};

double areaOf(const TriangleMesh& mesh);

/// Points spread over the faces by area. None if there is no area.
std::vector<SurfaceSample> sampleSurface(const TriangleMesh& mesh, std::size_t count);

/// A step off a face that is too short to matter, but is not lost in rounding.
float hairOf(const Aabb& bounds);

/// Whether the mesh is all but closed, unlike a sheet or terrain.
bool enclosesVolume(const TriangleMesh& mesh, const TriangleTree& tree);

} // namespace tumble::assets
