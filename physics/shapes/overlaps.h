#pragma once

#include "core/base/triangle_mesh.h"

namespace tumble::physics {

/// Integrals over a solid, about some point.
struct Moments {
    double volume = 0.0;
    glm::dvec3 first{0.0};  // ∫ x dV
    glm::dmat3 second{0.0}; // ∫ x xᵀ dV
};

/// What a sum over a mesh's faces counts too often, where its parts overlap or it crosses itself. `outward` is 1, or -1
/// for a mesh that is inside out. It is sampled along rays, and exactly zero if they find next to nothing.
Moments overlapsOf(const TriangleMesh& mesh, const glm::dvec3& about, int outward);

} // namespace tumble::physics
