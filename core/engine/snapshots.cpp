#include "core/engine/snapshots.h"

#include <algorithm>
#include <iterator>

namespace tumble::engine {
namespace {

using physics::Among;
using physics::BodyId;

constexpr std::size_t kMostCells = 3000;

bool comesBefore(BodyId a, BodyId b)
{
    return a.index < b.index;
}

std::vector<BodyId> united(const std::vector<BodyId>& a, const std::vector<BodyId>& b)
{
    std::vector<BodyId> both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both), comesBefore);
    return both;
}

std::vector<BodyId> allBodies(const SceneBinding& binding)
{
    std::vector<BodyId> ids;
    ids.reserve(binding.bodies().size());
    for (const auto& [key, body] : binding.bodies()) {
        ids.push_back(body.id);
    }
    std::sort(ids.begin(), ids.end(), comesBefore);
    return ids;
}

} // namespace

void Snapshots::fill(SimFrame& frame, const physics::World& world, const SceneBinding& binding, FrameExtras extras)
{
    const bool follows = std::exchange(steps_, frame.steps) + 1 == frame.steps;
    const bool trusted = std::exchange(trusted_, true) && follows && world.events().empty();
    const std::vector<BodyId> movedBefore = std::exchange(moving_, world.movingBodies());
    const std::vector<BodyId> stale = trusted ? united(united(moving_, movedBefore), blending_) : allBodies(binding);
    const Pages<BodyFrame> before = bodies_.share();
    if (!trusted) {
        bodies_ = {};
        joints_ = {};
    }
    readBodies(world, stale, follows ? &before : nullptr);
    if (!trusted || !stale.empty()) {
        readJoints(world, binding, stale);
    }
    frame.bodies = bodies_.share();
    frame.joints = joints_.share();

    if (!trusted || moving_ != movedBefore) {
        still_ = {world.statistics(Among::Still), world.energy(Among::Still), nullptr};
    }
    fillSums(frame, world, extras.contacts);
    if (extras.cells) {
        frame.cells = world.cells(kMostCells);
    }
}

void Snapshots::readBodies(const physics::World& world, const std::vector<BodyId>& ids,
                           const Pages<BodyFrame>* stepBefore)
{
    blending_.clear();
    for (const BodyId id : ids) {
        const physics::BodyState state = world.state(id);
        const BodyFrame* earlier = stepBefore != nullptr ? stepBefore->find(state.tag) : nullptr;
        const Pose before = earlier != nullptr ? earlier->state.pose : state.pose;
        bodies_.set(state.tag, {state, before});
        if (before != state.pose) {
            blending_.push_back(id);
        }
    }
}

void Snapshots::readJoints(const physics::World& world, const SceneBinding& binding, const std::vector<BodyId>& ids)
{
    const auto listed = [&](BodyId id) { return std::binary_search(ids.begin(), ids.end(), id, comesBefore); };
    for (const auto& [key, joint] : binding.joints()) {
        if (joints_.find(key) == nullptr || listed(joint.def.a) || listed(joint.def.b)) {
            joints_.set(key, SceneBinding::stateOf(joint, world));
        }
    }
}

void Snapshots::fillSums(SimFrame& frame, const physics::World& world, bool withContacts)
{
    using Contacts = std::vector<physics::ContactPoint>;
    if (withContacts && !still_.contacts) {
        still_.contacts = std::make_shared<const Contacts>(world.contactPoints(Among::Still));
    }
    frame.statistics = still_.statistics;
    frame.energy = still_.energy;
    frame.stillContacts = withContacts ? still_.contacts : nullptr;
    if (moving_.empty()) {
        return;
    }
    const physics::Statistics counts = world.statistics(Among::Moving);
    frame.statistics.bodies += counts.bodies;
    frame.statistics.awakeBodies += counts.awakeBodies;
    frame.statistics.pairs += counts.pairs;
    frame.statistics.contacts += counts.contacts;
    frame.statistics.maxPenetration = std::max(frame.statistics.maxPenetration, counts.maxPenetration);
    const physics::Energy energy = world.energy(Among::Moving);
    frame.energy.kinetic += energy.kinetic;
    frame.energy.potential += energy.potential;
    frame.movingContacts = withContacts ? world.contactPoints(Among::Moving) : Contacts();
}

} // namespace tumble::engine
