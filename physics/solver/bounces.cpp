#include "physics/solver/bounces.h"

#include <algorithm>

namespace tumble::physics {

std::span<const std::uint8_t> Bounces::flagSlots(std::size_t slots, std::uint32_t firstUnmoved)
{
    flags_.assign(slots, 0);
    for (const Bouncy& bouncy : bouncy_) {
        for (const std::uint32_t slot : {bouncy.link.a, bouncy.link.b}) {
            flags_[slot] = slot != Movers::kFixed && slot < firstUnmoved ? 1 : 0;
        }
    }
    return flags_;
}

void Bounces::formMeetings(const JointSolver& joints, std::size_t slots)
{
    const auto thingAt = [&](std::uint32_t slot) {
        const std::uint32_t linkage = joints.linkageOf(slot);
        return linkage == kNoIndex ? slot : static_cast<std::uint32_t>(slots) + linkage;
    };
    for (std::uint32_t i = 0; i < bouncy_.size(); ++i) {
        const auto [low, high] = std::minmax({thingAt(bouncy_[i].link.a), thingAt(bouncy_[i].link.b)});
        bouncy_[i].order = {low, high, i};
    }
    std::ranges::sort(bouncy_, {}, &Bouncy::order);
    meetings_.clear();
    for (std::size_t i = 0; i < bouncy_.size(); ++i) {
        const auto& [link, impulses, order] = bouncy_[i];
        if (i == 0 || order[0] != bouncy_[i - 1].order[0] || order[1] != bouncy_[i - 1].order[1]) {
            meetings_.push_back({i, 0, true, 0});
        }
        ++meetings_.back().count;
        meetings_.back().waits = meetings_.back().waits && link.loaded && link.manifold->restitution == 0.0f;
    }
}

bool Bounces::resolve(const Impact::Setting& setting)
{
    if (bouncy_.empty()) {
        return false;
    }
    // A small scene may take many rounds: a long cradle, or a light ball trapped by a heavy one.
    const std::size_t rounds = std::clamp<std::size_t>(16384 / bouncy_.size(), 4, 1024);
    struckAt_.assign(setting.movers.size(), 0);
    std::uint32_t impacts = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::uint32_t before = impacts;
        for (Meeting& meeting : meetings_) {
            const std::span<Bouncy> among = std::span(bouncy_).subspan(meeting.first, meeting.count);
            const std::uint32_t lookedAt = round == 0 ? 0 : meeting.lookedAt;
            const auto struck = [&](const Bouncy& each) {
                return std::max(struckAt_[each.link.a], struckAt_[each.link.b]) > lookedAt;
            };
            meeting.lookedAt = impacts;
            if (((round == 0 && !meeting.waits) || std::ranges::any_of(among, struck)) &&
                impact_.resolve(among, setting)) {
                ++impacts;
                for (const Blow& blow : impact_.blows()) {
                    struckAt_[blow.slot] = impacts;
                }
                struckAt_[Movers::kFixed] = 0;
            }
        }
        if (impacts == before) {
            break;
        }
    }
    return impacts > 0;
}

void Bounces::store() const
{
    for (const Bouncy& bouncy : bouncy_) {
        for (int i = 0; i < bouncy.link.manifold->count; ++i) {
            bouncy.link.manifold->storage[i].impulse += bouncy.impulses[i];
        }
    }
}

} // namespace tumble::physics
