#include "core/engine/gap_reliefs.h"

namespace tumble::engine {

void GapReliefs::shareAmong(std::span<Share> shares)
{
    if (relieved_.empty()) {
        return;
    }
    std::map<std::uint32_t, Share*> byIndex;
    for (Share& share : shares) {
        byIndex[share.body.index] = &share;
    }
    const auto shareOf = [&](physics::BodyId body) {
        const auto found = byIndex.find(body.index);
        return found != byIndex.end() && found->second->body == body ? found->second : nullptr;
    };
    for (auto entry = relieved_.begin(); entry != relieved_.end();) {
        Share* own = shareOf(entry->second.body);
        if (own == nullptr) {
            entry = relieved_.erase(entry);
            continue;
        }
        const Vec3 force = entry->second.relief.force();
        own->force += force;
        if (Share* other = shareOf(entry->second.facing)) {
            other->force -= force;
            other->torque -= glm::cross(entry->second.arm, force);
        }
        ++entry;
    }
}

void GapReliefs::follow(std::span<const Share> shares, std::span<const fluid::Load> loads,
                        const fluid::ParticleSolver& solver, const physics::Coupling& world, float dt)
{
    const fluid::Settings& liquid = solver.settings();
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Share& share = shares[i];
        const fluid::Immersion& immersion = loads[i].immersion;
        const bool inGap = immersion.gapForce > 0.0f;
        // A body that is held reports what the particles give it.
        if (share.inverseMass * liquid.gravity == Vec3(0.0f) || (!inGap && !relieved_.contains(share.body.index))) {
            relieved_.erase(share.body.index);
            continue;
        }
        Relieved& relieved = relieved_.try_emplace(share.body.index, Relieved{share.body}).first->second;
        const physics::Bulk bulk = world.bulkOf(share.body, -glm::normalize(liquid.gravity));
        const Vec3 pull = effectOf(solver.forceFields(), share.center, Vec3(0.0f)).acceleration;
        const Vec3 borne = loads[i].impulse / dt + share.force - relieved.relief.force();
        relieved.relief.follow(immersion, borne, {bulk.volume, bulk.hasParts, bulk.height, pull}, liquid, dt);
        if (relieved.relief.isOver()) {
            relieved_.erase(share.body.index);
        } else if (immersion.facing >= 0) {
            relieved.facing = shares[immersion.facing].body;
            relieved.arm = share.center - shares[immersion.facing].center;
        } else if (inGap) {
            relieved.facing = {};
        }
    }
}

} // namespace tumble::engine
