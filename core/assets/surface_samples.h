#pragma once

#include "core/base/triangle_mesh.h"

namespace tumble::assets {

struct SurfaceSample {
    Vec3 point;
    Vec3 normal;
};

double areaOf(const TriangleMesh& mesh);

/// Points spread over the faces by area. None if there is no area.
std::vector<SurfaceSample> sampleSurface(const TriangleMesh& mesh, std::size_t count);

/// A step off a face that is too short to matter, but is not lost in rounding.
float hairOf(const Aabb& bounds);

} // namespace tumble::assets
