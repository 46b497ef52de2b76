#include "core/engine/scene_binding.h"

#include <algorithm>

namespace tumble::engine {
namespace {

// Re-parenting keeps a world pose only up to rounding, which must not count as a move.
constexpr float kRounding = 2e-6f;

bool sameColliders(const std::vector<physics::ColliderDef>& first, const std::vector<physics::ColliderDef>& second)
{
    const auto fields = [](const physics::ColliderDef& c) {
        return std::tie(c.shape, c.pose, c.material, c.filter, c.sensor, c.tag);
    };
    return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                      [&](const auto& a, const auto& b) { return fields(a) == fields(b); });
}

ResetMotion changedMotion(const physics::BodyDef& before, const physics::BodyDef& after)
{
    const Vec3 slack(kRounding * std::max(glm::length(before.pose.position), 1.0f));
    const Quat turn = glm::conjugate(before.pose.rotation) * after.pose.rotation;
    return {.id = {},
            .position = glm::greaterThan(glm::abs(after.pose.position - before.pose.position), slack),
            .rotation = glm::length(Vec3(turn.x, turn.y, turn.z)) > kRounding,
            .velocity = glm::notEqual(before.velocity, after.velocity),
            .angularVelocity = glm::notEqual(before.angularVelocity, after.angularVelocity)};
}

void resetMotion(const SceneBinding::Body& body, const ResetMotion& reset, physics::World& world)
{
    const physics::BodyState now = world.state(body.id);
    const physics::BodyDef& authored = body.def;
    if (glm::any(reset.position) || reset.rotation) {
        world.setPose(body.id, {glm::mix(now.pose.position, authored.pose.position, reset.position),
                                reset.rotation ? authored.pose.rotation : now.pose.rotation});
    }
    if (glm::any(reset.velocity) || glm::any(reset.angularVelocity)) {
        world.setVelocity(body.id, glm::mix(now.velocity, authored.velocity, reset.velocity),
                          glm::mix(now.angularVelocity, authored.angularVelocity, reset.angularVelocity));
    }
}

void retune(SceneBinding::Body& body, physics::BodyDef def, physics::World& world)
{
    ResetMotion reset = changedMotion(body.def, def);
    // Settings and colliders go in the order that never has a plane on a dynamic body.
    const bool dynamic = def.settings.type == physics::BodyType::Dynamic;
    const bool newSettings = def.settings != body.def.settings;
    if (newSettings && !dynamic) {
        world.setBodySettings(body.id, def.settings);
    }
    if (!sameColliders(def.colliders, body.def.colliders)) {
        world.setColliders(body.id, def.colliders);
    }
    if (newSettings && dynamic) {
        world.setBodySettings(body.id, def.settings);
    }
    if (!dynamic && def.settings.type != body.def.settings.type) {
        reset.velocity = reset.angularVelocity = glm::bvec3(true); // or it would fly on for ever
    }
    body.def = std::move(def);
    resetMotion(body, reset, world);
}

} // namespace

Key SceneBinding::enrol(const std::string& id)
{
    const auto [entry, added] = roster_.keys.try_emplace(id, static_cast<Key>(roster_.ids.size()));
    if (added) {
        roster_.ids.push_back(id);
        carriers_.push_back(kNoIndex);
    }
    return entry->second;
}

physics::BodyId SceneBinding::bodyOf(const std::string& carrier) const
{
    const auto found = bodies_.find(roster_.keyOf(carrier));
    return found == bodies_.end() ? physics::BodyId{} : found->second.id;
}

physics::JointState SceneBinding::stateOf(const Joint& joint, const physics::World& world)
{
    return joint.id ? world.state(joint.id) : physics::JointState{.broken = true};
}

Status SceneBinding::update(const scene::Scene& scene, const std::vector<std::string>& ids, ShapeLibrary& library,
                            physics::World& world)
{
    std::set<Key> staleBodies;
    std::vector<scene::ObjectPtr> jointObjects;
    for (const std::string& id : ids) {
        const Key key = enrol(id);
        const scene::ObjectPtr object = scene.find(id);
        const scene::ObjectPtr carrier = object && (object->shape || object->body) ? carrierOf(scene, id) : nullptr;
        const Key carrierKey = carrier ? enrol(carrier->id) : kNoIndex;
        staleBodies.insert({carriers_[key], carrierKey});
        carriers_[key] = carrierKey;
        if (object && object->joint) {
            jointObjects.push_back(object);
        } else {
            removeJoint(key, world);
        }
    }
    staleBodies.erase(kNoIndex);
    for (const Key key : staleBodies) {
        if (Status updated = updateBody(scene, key, library, world); !updated) {
            return updated;
        }
    }
    for (const scene::ObjectPtr& object : jointObjects) {
        updateJoint(scene, object, world);
    }
    return Done{};
}

void SceneBinding::reset(const ResetMotion& reset, physics::World& world) const
{
    if (const auto found = bodies_.find(roster_.keyOf(reset.id)); found != bodies_.end()) {
        resetMotion(found->second, reset, world);
        stillIfHeld(found->first, world);
    }
}

void SceneBinding::hold(const std::string& id, physics::World& world)
{
    if (const auto found = bodies_.find(roster_.keyOf(id)); found != bodies_.end()) {
        ++held_.try_emplace(found->first, Held{world.state(found->second.id)}).first->second.count;
        stillIfHeld(found->first, world);
    }
}

void SceneBinding::letGo(const std::string& id, bool putBack, physics::World& world)
{
    const auto held = held_.find(roster_.keyOf(id));
    if (held == held_.end() || --held->second.count > 0) {
        return;
    }
    if (const auto found = bodies_.find(held->first); found != bodies_.end()) {
        const Body& body = found->second;
        const physics::BodyState& before = held->second.state;
        world.setBodySettings(body.id, body.def.settings);
        if (putBack) {
            world.setPose(body.id, before.pose);
        }
        world.setVelocity(body.id, before.velocity, before.angularVelocity);
    }
    held_.erase(held);
}

void SceneBinding::stillIfHeld(Key key, physics::World& world) const
{
    if (held_.contains(key)) {
        const Body& body = bodies_.at(key);
        physics::BodySettings settings = body.def.settings;
        settings.type = physics::BodyType::Static;
        world.setVelocity(body.id, Vec3(0.0f), Vec3(0.0f));
        world.setBodySettings(body.id, settings);
    }
}

Status SceneBinding::updateBody(const scene::Scene& scene, Key key, ShapeLibrary& library, physics::World& world)
{
    const scene::ObjectPtr carrier = carrierOf(scene, roster_.ids[key]);
    const auto known = bodies_.find(key);
    if (!carrier || carrier->id != roster_.ids[key]) {
        if (known != bodies_.end()) {
            departed_[key] = {known->second.carrier, world.state(known->second.id)};
            world.removeBody(known->second.id);
            bodies_.erase(known);
        }
        return Done{};
    }
    std::vector<ShapePart> parts = partsOf(scene, carrier);
    Result<physics::BodyDef> def = planBody(scene, carrier, parts, library);
    if (!def) {
        return def.error();
    }
    def->tag = key;
    for (physics::ColliderDef& collider : def->colliders) {
        collider.tag = enrol(parts[collider.tag].object->id);
    }
    if (known == bodies_.end()) {
        const physics::BodyId id = addBody(carrier, *def, world);
        bodies_.emplace(key, Body{id, std::move(*def), std::move(parts), carrier});
    } else {
        retune(known->second, std::move(*def), world);
        known->second.parts = std::move(parts);
        known->second.carrier = carrier;
    }
    stillIfHeld(key, world);
    return Done{};
}

physics::BodyId SceneBinding::addBody(const scene::ObjectPtr& carrier, physics::BodyDef def, physics::World& world)
{
    const auto earlier = departed_.extract(static_cast<Key>(def.tag));
    if (earlier && earlier.mapped().object == carrier && carrier->body && !earlier.mapped().state.frozen) {
        const physics::BodyState& state = earlier.mapped().state;
        def.pose = state.pose;
        def.velocity = state.velocity;
        def.angularVelocity = state.angularVelocity;
    }
    return world.addBody(def);
}

void SceneBinding::removeJoint(Key key, physics::World& world)
{
    if (const auto gone = joints_.extract(key)) {
        departedJoints_[key] = {gone.mapped(), stateOf(gone.mapped(), world).broken};
        world.removeJoint(gone.mapped().id);
    }
}

JointedBody SceneBinding::jointedBody(const std::string& carrier, const physics::World& world) const
{
    const auto found = bodies_.find(roster_.keyOf(carrier));
    return found == bodies_.end() ? JointedBody{}
                                  : JointedBody{carrier, found->second.def.pose, world.state(found->second.id).pose};
}

void SceneBinding::updateJoint(const scene::Scene& scene, const scene::ObjectPtr& object, physics::World& world)
{
    const JointPlan plan = planJoint(scene, *object);
    const Key key = enrol(object->id);
    Joint& joint = joints_[key];
    const auto earlier = departedJoints_.extract(key);
    const bool undone = earlier && earlier.mapped().joint.object == object;
    const bool stillBroken = undone && earlier.mapped().broken;
    if (undone) {
        joint.fit = earlier.mapped().joint.fit;
    }
    const std::array ends{jointedBody(plan.carrierA, world), jointedBody(plan.carrierB, world)};
    const bool asBuilt = !ends[0].hasMoved() && !ends[1].hasMoved();
    if (!joint.fit || !joint.fit->suits(plan) || asBuilt) {
        joint.fit = JointFit(plan, ends, joint.fit ? &*joint.fit : nullptr);
    }
    physics::JointDef def = joint.fit->adjusted(plan, !object->joint->length);
    def.a = bodyOf(plan.carrierA);
    def.b = bodyOf(plan.carrierB);
    def.tag = key;

    if (def != joint.def && !stillBroken) {
        // New frames on bodies that are as built must not inherit the turns that the joint has counted.
        const bool restarts = asBuilt && (def.frameA != joint.def.frameA || def.frameB != joint.def.frameB);
        if (world.contains(joint.id) && def.a == joint.def.a && def.b == joint.def.b && def.type == joint.def.type &&
            !restarts) {
            world.setJoint(joint.id, def);
        } else {
            world.removeJoint(joint.id);
            joint.id = world.addJoint(def);
        }
    }
    joint.def = def;
    joint.object = object;
}

} // namespace tumble::engine
