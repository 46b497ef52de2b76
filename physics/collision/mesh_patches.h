#pragma once

#include "physics/collision/approach.h"

namespace tumble::physics {

/// The patches of one pair, merged by normal. When there are too many, the nearest stay.
struct PatchSet {
    std::array<Patch, 8> patches;
    int count = 0;

    void merge(const Patch& patch, float size);
};

void findMeshPatches(const Placed& convex, const Placed& mesh, const Approach& approach, PatchSet& found);

/// Calls `visit(index)` for the triangles near a convex shape's path.
template <class Visit>
void forTrianglesNear(const Placed& convex, Vec3 travel, float margin, const Placed& mesh, const Visit& visit)
{
    const Aabb start = convex.boundsIn(mesh).expanded(margin);
    const Vec3 localTravel = travel * mesh.axes;
    Aabb swept = start;
    swept.add(Aabb{start.min + localTravel, start.max + localTravel});
    const Vec3 half = 0.5f * start.size();
    const bool longPath = lengthSquared(localTravel) > lengthSquared(half);
    mesh.shape->surface.tree.visit(
        [&](const Aabb& box) {
            return overlapsWithoutBranches(swept, box) &&
                   (!longPath || rayMeetsBox(start.center(), localTravel, 1.0f, {box.min - half, box.max + half}));
        },
        visit);
}

} // namespace tumble::physics
