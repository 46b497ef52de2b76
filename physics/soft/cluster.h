#pragma once

#include "physics/coupling.h"
#include "physics/soft/soft_body.h"
#include "physics/soft/soft_world.h"

namespace tumble::physics {

/// Cloth and rope that may touch each other, or act on the same bodies, and so are stepped together.
struct Cluster {
    std::vector<SoftBody*> softs;
    std::vector<std::vector<std::uint32_t>> colliders; // near each
    std::vector<std::pair<BodyId, Push>> pushes;       // the step's outcome
};

struct SoftStep {
    const WorldState& world;
    const Surroundings& surroundings;
    const SoftBody* held; // may be null
    const SoftWorld::Hand& hand;
    float dt;
};

std::vector<Cluster> formClusters(std::span<SoftBody* const> softs, const WorldState& world, float dt);
void stepCluster(Cluster& cluster, const SoftStep& step, Jobs& jobs);

} // namespace tumble::physics
