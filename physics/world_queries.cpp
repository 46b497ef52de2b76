#include "physics/collision/mesh_patches.h"
#include "physics/collision/narrow_phase.h"
#include "physics/collision/ray.h"
#include "physics/world_parts.h"

namespace tumble::physics {
namespace {

/// Calls `visit(collider, placed)` for the solid colliders whose bounds pass a test, placed around `origin`.
template <class Test, class Visit>
void forSolids(const WorldState& world, Filter filter, Vec3 origin, const Test& test, const Visit& visit)
{
    world.broadPhase.visit(world.bodies, test, [&](std::uint32_t index) {
        const Collider& collider = world.bodies.colliders()[index];
        // A collider that meets nothing is still there to be asked about.
        if (!collider.def.sensor && (filter == World::kEverything || filter.accepts(collider.def.filter))) {
            visit(collider, world.bodies.placedAround(collider, origin));
        }
    });
}

/// A separation with its point, which a face axis between polytopes lacks.
Separation withPoint(const Placed& a, const Placed& b, const Separation& separation)
{
    return separation.hasPoint ? separation : separateByGjk(a, b);
}

} // namespace

std::optional<Hit> World::castRay(Vec3 origin, Vec3 direction, float maxDistance, Filter filter) const
{
    std::optional<Hit> nearest;
    const auto inReach = [&](const Aabb& box) { return rayMeetsBox(origin, direction, maxDistance, box); };
    forSolids(*parts_, filter, origin, inReach, [&](const Collider& collider, const Placed& placed) {
        if (const std::optional<RayHit> hit = castRayAt(placed, direction, maxDistance)) {
            maxDistance = hit->distance;
            nearest = {parts_->bodies.idOf(collider.body), collider.def.tag, origin + hit->distance * direction,
                       hit->normal, hit->distance};
        }
    });
    return nearest;
}

std::optional<Hit> World::castShape(const Shape& shape, const Pose& start, Vec3 direction, float maxDistance,
                                    Filter filter) const
{
    std::optional<Hit> nearest;
    if (!isConvex(shape.kind)) {
        return nearest;
    }
    constexpr float kFarthest = 1e6f; // m
    maxDistance = std::min(maxDistance, kFarthest);
    const Placed moving(shape, {Vec3(0.0f), start.rotation});
    const Aabb own = moving.bounds();
    const auto inReach = [&](const Aabb& box) {
        return rayMeetsBox(start.position, direction, maxDistance, {box.min - own.max, box.max - own.min});
    };
    forSolids(*parts_, filter, start.position, inReach, [&](const Collider& collider, const Placed& placed) {
        const auto castAt = [&](const Placed& target) {
            const Separation before = separate(moving, target);
            const float tolerance = 1e-4f * shape.innerRadius + 1e-6f * std::abs(before.distance);
            const std::optional<Touch> touch = firstTouch(moving, target, before, maxDistance * direction, tolerance);
            if (touch && touch->separation.distance <= tolerance) {
                maxDistance *= touch->fraction;
                const Separation at = withPoint(moving.moved(maxDistance * direction), target, touch->separation);
                nearest = {parts_->bodies.idOf(collider.body), collider.def.tag, start.position + at.pointA,
                           -touch->separation.normal, maxDistance};
            }
        };
        if (placed.kind == ShapeKind::Mesh) {
            forTrianglesNear(moving, maxDistance * direction, 0.0f, placed,
                             [&](std::uint32_t index) { castAt(placed.triangle(index)); });
        } else {
            castAt(placed);
        }
    });
    return nearest;
}

std::vector<Hit> World::overlap(const Shape& shape, const Pose& pose, Filter filter) const
{
    std::vector<Hit> hits;
    if (!isConvex(shape.kind)) {
        return hits;
    }
    const Placed probe(shape, {Vec3(0.0f), pose.rotation});
    const Aabb bounds = probe.moved(pose.position).bounds();
    const auto inReach = [&](const Aabb& box) { return bounds.overlaps(box); };
    forSolids(*parts_, filter, pose.position, inReach, [&](const Collider& collider, const Placed& placed) {
        if (const Separation found = deepestOverlap(probe, placed); found.distance < 0.0f) {
            const Separation at = withPoint(probe, placed, found);
            hits.push_back({parts_->bodies.idOf(collider.body), collider.def.tag, pose.position + at.pointA, -at.normal,
                            at.distance});
        }
    });
    return hits;
}

} // namespace tumble::physics
