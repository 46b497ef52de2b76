#pragma once

#include "physics/collision/approach.h"

#include <functional>
#include <utility>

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
    const auto onPath = [&](const Aabb& box) {
        return !longPath || rayMeetsBox(start.center(), localTravel, 1.0f, {box.min - half, box.max + half});
    };
    // Triangles are listed some way ahead of their visits, so that the waits for their memory overlap.
    const Surface& surface = mesh.shape->surface;
    std::array<std::uint32_t, 32> listed;
    std::size_t count = 0;
    const auto visitListed = [&] {
        for (const std::uint32_t index : std::span(listed).first(count)) {
            for (const std::uint32_t vertex : surface.mesh.triangles[index]) {
                __builtin_prefetch(&surface.mesh.vertices[vertex]);
            }
        }
        std::for_each_n(listed.begin(), std::exchange(count, 0), std::cref(visit));
    };
    surface.tree.visitWithin(swept, onPath, [&](std::uint32_t index) {
        __builtin_prefetch(&surface.mesh.triangles[index]);
        __builtin_prefetch(&surface.across[index]);
        __builtin_prefetch(&surface.ridged[index]);
        listed[count++] = index;
        if (count == listed.size()) {
            visitListed();
        }
    });
    visitListed();
}

} // namespace tumble::physics
