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

struct Fastest {
    float speed = 0.0f;
    Key key = kNoIndex;
};

Fastest fastestOf(const physics::World& world, const std::vector<BodyId>& ids)
{
    Fastest fastest;
    for (const BodyId id : ids) {
        const physics::BodyState state = world.state(id);
        if (const float speed = glm::length(state.velocity); speed > fastest.speed) {
            fastest = {speed, static_cast<Key>(state.tag)};
        }
    }
    return fastest;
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
    fillSums(frame, world, extras.contacts || extras.peaks);
    if (extras.peaks) {
        fillPeaks(frame, world);
    } else {
        topSpeed_ = 0.0f;
    }
    frame.breach = follows ? findBreach(frame, world, extras.limits) : std::nullopt;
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

void Snapshots::fillPeaks(SimFrame& frame, const physics::World& world)
{
    frame.topSpeed = topSpeed_ = std::max(topSpeed_, fastestOf(world, moving_).speed);
    const auto note = [&](const std::vector<physics::ContactPoint>& contacts) {
        for (const physics::ContactPoint& contact : contacts) {
            for (const BodyId id : {contact.a, contact.b}) {
                const std::size_t key = world.state(id).tag;
                frame.depths.resize(std::max(frame.depths.size(), key + 1));
                frame.depths[key] = std::max(frame.depths[key], contact.depth);
            }
        }
    };
    note(frame.movingContacts);
    note(*frame.stillContacts);
}

std::optional<Breach> Snapshots::findBreach(const SimFrame& frame, const physics::World& world,
                                            const PauseLimits& limits)
{
    const Fastest fastest = limits.speed ? fastestOf(world, moving_) : Fastest{};
    const auto ifPassed = [](std::optional<float> limit, float value) {
        return limit && value > *limit ? limit : std::nullopt;
    };
    // A limit that stays passed pauses only once, or the run could never go on.
    const PauseLimits before = std::exchange(passed_, {ifPassed(limits.penetration, frame.statistics.maxPenetration),
                                                       ifPassed(limits.speed, fastest.speed)});
    if (passed_.penetration && passed_.penetration != before.penetration) {
        const std::vector<physics::ContactPoint> contacts = world.contactPoints(Among::All);
        const auto deepest = std::max_element(contacts.begin(), contacts.end(),
                                              [](const auto& a, const auto& b) { return a.depth < b.depth; });
        if (deepest != contacts.end()) {
            return Breach{false,
                          deepest->depth,
                          {static_cast<Key>(deepest->colliderTagA), static_cast<Key>(deepest->colliderTagB)}};
        }
    }
    if (passed_.speed && passed_.speed != before.speed) {
        return Breach{true, fastest.speed, {fastest.key}};
    }
    return std::nullopt;
}

} // namespace tumble::engine
