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
            other->torque -= glm::cross(own->center - other->center, force);
        }
        ++entry;
    }
}

void GapReliefs::follow(std::span<const Share> shares, std::span<const fluid::Load> loads,
                        const fluid::Settings& liquid, const physics::Coupling& world, float dt)
{
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Share& share = shares[i];
        const fluid::Immersion& immersion = loads[i].immersion;
        const bool inGap = immersion.gapForce > 0.0f;
        // A body that is held reports what the particles give it.
        if (share.inverseMass * liquid.gravity == Vec3(0.0f)) {
            relieved_.erase(share.body.index);
        } else if (inGap || relieved_.contains(share.body.index)) {
            Relieved& relieved = relieved_.try_emplace(share.body.index, Relieved{share.body}).first->second;
            const Vec3 borne = loads[i].impulse / dt + share.force - relieved.relief.force();
            relieved.relief.follow(immersion, borne, world.volumeOf(share.body), liquid, dt);
            if (inGap) {
                relieved.facing = immersion.facing >= 0 ? shares[immersion.facing].body : physics::BodyId{};
            } else if (relieved.relief.isOver()) {
                relieved_.erase(share.body.index);
            }
        }
    }
}

} // namespace tumble::engine
