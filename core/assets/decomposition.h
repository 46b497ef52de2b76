#pragma once

#include "core/assets/bake.h"

namespace tumble::assets {

inline constexpr int kMostHulls = 256;

struct DecomposeOptions {
    float quality = 0.5f; // from 0 to 1; see toleranceOf
    int maxHulls = 32;

    auto operator<=>(const DecomposeOptions&) const = default;
};

struct Decomposition {
    std::vector<TriangleMesh> hulls; // the largest first
    float gap = 0.0f;                // the farthest that they were seen to stand off the mesh, in its unit
    bool overBudget = false;         // the hulls ran out while the gap was well over the tolerance
};

/// The gap that is small enough at a quality: from 5% of the mean side at 0, through 1%, to 0.2% at 1. A budget that
/// runs out leaves a larger one.
float toleranceOf(float quality, const Aabb& bounds);

/// Convex hulls that together take the place of a solid, and leave its holes and hollows open. They are the same for
/// any thread count. The mesh may be open or cross itself, and a sheet is given some thickness. Faces must agree with
/// their neighbours (see orientFaces); a model's already do.
Result<Decomposition> decompose(const TriangleMesh& mesh, const DecomposeOptions& options, Jobs& jobs,
                                const Progress& progress = {});

} // namespace tumble::assets
