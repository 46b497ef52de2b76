#include "physics/soft/cluster.h"

#include "physics/world_parts.h"

#include <map>
#include <numeric>

namespace tumble::physics {
namespace {

Aabb reachOf(const SoftBody& soft, float dt)
{
    Aabb box;
    float fastest = 0.0f;
    for (std::size_t i = 0; i < soft.size(); ++i) {
        box.add(soft.points[i].position);
        fastest = std::max(fastest, lengthSquared(soft.points[i].velocity));
    }
    const float margin = soft.settings.radius + dt * (1.5f * std::sqrt(fastest) + 1.0f + 10.0f * dt);
    return Aabb{box.min + soft.origin, box.max + soft.origin}.expanded(margin);
}

/// Empty for a collider that cloth passes through.
Aabb reachOf(const Collider& collider, const Bodies& bodies, float dt)
{
    if (collider.body == kNoIndex || collider.def.sensor || !collider.def.filter.accepts({})) {
        return {};
    }
    if (collider.placed.kind == ShapeKind::Plane) {
        return {Vec3(-kInfinity), Vec3(kInfinity)};
    }
    const Body& body = bodies[collider.body];
    return collider.bounds.expanded(dt * (glm::length(body.velocity) + glm::length(body.spin) * collider.spinRadius));
}

} // namespace

std::vector<Cluster> formClusters(std::span<SoftBody* const> softs, const WorldState& world, float dt)
{
    const Bodies& bodies = world.bodies;
    std::vector<Aabb> solids;
    for (const Collider& collider : bodies.colliders()) {
        solids.push_back(reachOf(collider, bodies, dt));
    }
    std::vector<std::size_t> leaders(softs.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto unite = [&](std::size_t a, std::size_t b) {
        if (const auto [kept, gone] = std::minmax({leaders[a], leaders[b]}); kept != gone) {
            std::replace(leaders.begin(), leaders.end(), gone, kept);
        }
    };
    std::map<std::pair<bool, std::uint32_t>, std::size_t> claims; // by island, or by body until it has one
    const auto claim = [&](std::size_t soft, std::uint32_t body) {
        if (const std::uint32_t island = bodies[body].island; isDynamic(bodies.activity(body))) {
            unite(soft,
                  claims.try_emplace({island != kNoIndex, island != kNoIndex ? island : body}, soft).first->second);
        }
    };
    std::vector<Aabb> boxes;
    std::vector<std::vector<std::uint32_t>> near(softs.size());
    for (std::size_t i = 0; i < softs.size(); ++i) {
        boxes.push_back(reachOf(*softs[i], dt));
        for (std::size_t other = 0; other < i; ++other) {
            if (boxes[i].overlaps(boxes[other])) {
                unite(i, other);
            }
        }
        for (std::uint32_t collider = 0; collider < solids.size(); ++collider) {
            if (boxes[i].overlaps(solids[collider])) {
                near[i].push_back(collider);
                claim(i, bodies.colliders()[collider].body);
            }
        }
        for (const SoftPin& pin : softs[i]->pins) {
            if (bodies.contains(pin.body)) {
                claim(i, pin.body.index);
            }
        }
    }
    std::vector<Cluster> clusters(softs.size());
    for (std::size_t i = 0; i < softs.size(); ++i) {
        clusters[leaders[i]].softs.push_back(softs[i]);
        clusters[leaders[i]].colliders.push_back(std::move(near[i]));
    }
    std::erase_if(clusters, [](const Cluster& cluster) { return cluster.softs.empty(); });
    return clusters;
}

} // namespace tumble::physics
