#include "core/engine/soft_binding.h"

#include <algorithm>

namespace tumble::engine {
namespace {

/// A rope's length is left out, since a new one reels it in or out. So is all that holds it.
bool sameMake(const scene::Object& a, const scene::Object& b)
{
    if (a.cloth && b.cloth) {
        const auto make = [](const scene::Cloth& cloth) {
            return std::tie(cloth.size, cloth.resolution, cloth.file, cloth.unit);
        };
        return make(*a.cloth) == make(*b.cloth);
    }
    const auto make = [](const scene::Rope& rope) { return std::tie(rope.from, rope.to, rope.through, rope.segments); };
    return a.rope && b.rope && make(*a.rope) == make(*b.rope);
}

/// A pin that was there before keeps its place on its body, even if an edit has moved that body.
void keepAnchors(const SoftPlan& before, SoftPlan& plan)
{
    std::map<std::pair<std::uint32_t, std::string>, Vec3> anchors;
    for (std::size_t i = 0; i < before.carriers.size(); ++i) {
        anchors.try_emplace({before.def.pins[i].point, before.carriers[i]}, before.def.pins[i].anchor);
    }
    for (std::size_t i = 0; i < plan.carriers.size(); ++i) {
        physics::SoftPin& pin = plan.def.pins[i];
        pin.anchor = anchors.try_emplace({pin.point, plan.carriers[i]}, pin.anchor).first->second;
    }
}

} // namespace

Status SoftBinding::update(const scene::Scene& scene, const std::vector<std::string>& ids, SceneBinding& binding,
                           ShapeLibrary& library)
{
    std::erase_if(softs_, [&](const auto& entry) {
        const bool gone = !scene.softs().contains(entry.second.object->id);
        world_.remove(gone ? entry.second.id : physics::SoftId{});
        return gone;
    });
    const std::set<std::string> touched =
        scene.softs().empty() ? std::set<std::string>() : std::set(ids.begin(), ids.end());
    for (const std::string& id : scene.softs()) {
        const scene::ObjectPtr object = scene.find(id);
        bool stale = touched.contains(id);
        scene::forEachTie(*object, [&](const std::string& tie) { stale = stale || touched.contains(tie); });
        if (!stale) {
            continue;
        }
        Result<SoftPlan> plan = planSoft(scene, *object, library);
        if (!plan) {
            return plan.error();
        }
        for (std::size_t i = 0; i < plan->carriers.size(); ++i) {
            plan->def.pins[i].body = binding.bodyOf(plan->carriers[i]);
        }
        Soft& soft = softs_[binding.enrol(id)];
        const scene::Placement placement = scene.placement(id);
        if (soft.object && sameMake(*soft.object, *object) && soft.placement == placement) {
            keepAnchors(*soft.plan, *plan);
            world_.setSettings(soft.id, plan->def.settings);
            if (plan->def.pins != soft.plan->def.pins) {
                world_.setPins(soft.id, plan->def.pins);
            }
        } else {
            world_.remove(soft.id);
            soft.id = world_.add(plan->def);
        }
        plan->def.layout = {};
        soft = {soft.id, object, placement, std::make_shared<const SoftPlan>(std::move(*plan))};
    }
    return Done{};
}

std::vector<Key> SoftBinding::step(physics::World& rigid, const physics::Surroundings& surroundings, float dt,
                                   Jobs& jobs)
{
    const std::vector<physics::SoftId> failed = world_.step(rigid, surroundings, dt, jobs);
    std::vector<Key> keys;
    for (const auto& [key, soft] : softs_) {
        if (std::find(failed.begin(), failed.end(), soft.id) != failed.end()) {
            keys.push_back(key);
        }
    }
    return keys;
}

physics::SoftId SoftBinding::idOf(Key key) const
{
    const auto found = softs_.find(key);
    return found != softs_.end() ? found->second.id : physics::SoftId{};
}

std::vector<Key> SoftBinding::torn() const
{
    std::vector<Key> keys;
    for (const auto& [key, soft] : softs_) {
        if (world_.isTorn(soft.id)) {
            keys.push_back(key);
        }
    }
    return keys;
}

std::vector<std::pair<physics::SoftId, float>> SoftBinding::cloths() const
{
    std::vector<std::pair<physics::SoftId, float>> found;
    for (const auto& [key, soft] : softs_) {
        if (soft.object->cloth && world_.contains(soft.id)) {
            found.emplace_back(soft.id, soft.plan->def.settings.radius);
        }
    }
    return found;
}

std::vector<SoftFrame> SoftBinding::frames(const std::vector<SoftFrame>& last) const
{
    std::vector<SoftFrame> made;
    auto earlier = last.begin();
    for (const auto& [key, soft] : softs_) {
        physics::SoftState state = world_.state(soft.id);
        earlier =
            std::find_if(earlier, last.end(), [wanted = key](const SoftFrame& frame) { return frame.key >= wanted; });
        const bool follows =
            earlier != last.end() && earlier->key == key && earlier->points.size() == state.positions.size();
        if (state.pieces) {
            made.push_back({key, state.pieces, state.positions, follows ? earlier->points : state.positions,
                            std::move(state.strains), state.tension, state.torn});
        }
    }
    return made;
}

} // namespace tumble::engine
