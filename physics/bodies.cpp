#include "physics/bodies.h"

#include <algorithm>

namespace tumble::physics {

BodyId Bodies::add(const BodyDef& def)
{
    const std::uint32_t index = takeSlot(bodies_, freeBodies_);
    activities_.resize(bodies_.size());
    Body& body = bodies_[index];
    body.settings = def.settings;
    body.tag = def.tag;
    setPose(index, def.pose);
    setColliders(index, def.colliders);
    setVelocity(index, def.velocity, def.angularVelocity);
    return idOf(index);
}

void Bodies::remove(std::uint32_t body)
{
    setColliders(body, {});
    const std::uint32_t generation = bodies_[body].generation + 1;
    bodies_[body] = {};
    bodies_[body].generation = generation;
    activities_[body] = Activity::Removed;
    freeBodies_.push_back(body);
}

bool Bodies::contains(BodyId id) const
{
    return id.index < bodies_.size() && activities_[id.index] != Activity::Removed &&
           bodies_[id.index].generation == id.generation;
}

Placed Bodies::placedAround(const Collider& collider, Vec3 origin) const
{
    const Body& body = bodies_[collider.body];
    return collider.placed.moved(body.center - origin + body.carry);
}

void Bodies::setPose(std::uint32_t body, const Pose& pose)
{
    Body& target = bodies_[body];
    const Quat rotation = glm::normalize(pose.rotation);
    if (!isFinite(pose.position) || !std::isfinite(glm::dot(rotation, rotation))) {
        target.velocity = Vec3(kInfinity); // the next step freezes it where it is, and reports that
        return;
    }
    target.rotation = rotation;
    target.center = pose.position + rotation * target.localCenter;
    target.carry = Vec3(0.0f);
    thaw(body);
    markColliders(body, Change::Replaced);
    refresh(body);
}

void Bodies::setVelocity(std::uint32_t body, Vec3 velocity, Vec3 spin)
{
    thaw(body);
    bodies_[body].setMotion(velocity, spin);
    markColliders(body, Change::Retuned);
    updateActivity(body);
}

void Bodies::setSettings(std::uint32_t body, const BodySettings& settings)
{
    Body& target = bodies_[body];
    markColliders(body, settings.type == target.settings.type ? Change::Retuned : Change::Replaced);
    target.settings = settings;
    refresh(body);
    target.setMotion(target.velocity, target.spin);
    updateActivity(body);
}

void Bodies::setColliders(std::uint32_t body, std::span<const ColliderDef> defs)
{
    IndexList& own = bodies_[body].colliders;
    std::size_t count = 0;
    for (const ColliderDef& def : defs) {
        if (!def.shape) {
            continue;
        }
        if (count == own.size()) {
            own.push_back(takeSlot(colliders_, freeColliders_));
            changes_.resize(colliders_.size());
        }
        Collider& collider = colliders_[own[count]];
        const bool same = collider.def.shape == def.shape && collider.def.pose == def.pose &&
                          collider.def.filter == def.filter && collider.def.sensor == def.sensor;
        markCollider(own[count++], same ? Change::Retuned : Change::Replaced);
        collider.def = def;
        collider.body = body;
    }
    for (; own.size() > count; own.pop_back()) {
        markCollider(own.back(), Change::Replaced);
        colliders_[own.back()] = {};
        freeColliders_.push_back(own.back());
    }
    refresh(body);
}

void Bodies::freeze(std::uint32_t body)
{
    Body& target = bodies_[body];
    target.frozen = true;
    target.force = Vec3(0.0f);
    target.torque = Vec3(0.0f);
    target.setMotion(Vec3(0.0f), Vec3(0.0f));
    markColliders(body, Change::Replaced);
    refresh(body);
}

void Bodies::thaw(std::uint32_t body)
{
    if (std::exchange(bodies_[body].frozen, false)) {
        markColliders(body, Change::Replaced);
        refresh(body);
    }
}

void Bodies::refresh(std::uint32_t body)
{
    Body& target = bodies_[body];
    target.computeMass(colliders_);
    for (const std::uint32_t index : target.colliders) {
        Collider& collider = colliders_[index];
        const Shape& shape = *collider.def.shape;
        const float own = shape.kind <= ShapeKind::Capsule ? shape.round.halfLength : shape.outerRadius;
        const float offset = glm::distance(collider.def.pose.toWorld(shape.mass.center), target.localCenter);
        collider.spinRadius = shape.kind == ShapeKind::Plane ? 0.0f : offset + own;
    }
    placeColliders(body);
    updateActivity(body);
}

void Bodies::updateActivity(std::uint32_t body)
{
    wake(body);
    Body& target = bodies_[body];
    const bool still = target.velocity == Vec3(0.0f) && target.spin == Vec3(0.0f);
    if (target.frozen || target.settings.type == BodyType::Static ||
        (target.settings.type == BodyType::Kinematic && still)) {
        activities_[body] = Activity::Fixed;
        target.moved = Vec3(0.0f);
        target.turned = Vec3(0.0f);
    } else {
        activities_[body] = target.settings.type == BodyType::Dynamic ? Activity::Awake : Activity::Driven;
    }
    if (activities_[body] != Activity::Awake) {
        target.island = kNoIndex;
    }
}

void Bodies::placeColliders(std::uint32_t body)
{
    const Body& owner = bodies_[body];
    const Pose frame{owner.rotation * -owner.localCenter, owner.rotation};
    for (const std::uint32_t index : owner.colliders) {
        Collider& collider = colliders_[index];
        collider.placed = Placed(*collider.def.shape, frame * collider.def.pose);
        const Aabb around = collider.placed.bounds();
        collider.bounds = {around.min + owner.center, around.max + owner.center};
        collider.swept = collider.bounds;
        collider.lunge = {};
    }
}

void Bodies::markColliders(std::uint32_t body, Change change)
{
    for (const std::uint32_t collider : bodies_[body].colliders) {
        markCollider(collider, change);
    }
}

void Bodies::markCollider(std::uint32_t collider, Change change)
{
    if (changes_[collider] == Change::None) {
        changed_.push_back(collider);
    }
    changes_[collider] = std::max(changes_[collider], change);
}

void Bodies::forgetChanges()
{
    for (const std::uint32_t collider : changed_) {
        changes_[collider] = Change::None;
    }
    changed_.clear();
}

void Bodies::wake(std::uint32_t body)
{
    bodies_[body].restTime = 0.0f;
    if (activities_[body] == Activity::Asleep) {
        activities_[body] = Activity::Awake;
        islandsToWake_.push_back(bodies_[body].island);
    }
}

void Bodies::putToSleep(std::uint32_t body)
{
    Body& target = bodies_[body];
    activities_[body] = Activity::Asleep;
    target.velocity = target.spin = target.moved = target.turned = Vec3(0.0f);
}

void Bodies::listMoving()
{
    std::sort(islandsToWake_.begin(), islandsToWake_.end());
    moving_.clear();
    for (std::uint32_t body = 0; body < bodies_.size(); ++body) {
        if (!islandsToWake_.empty() && activities_[body] == Activity::Asleep &&
            std::binary_search(islandsToWake_.begin(), islandsToWake_.end(), bodies_[body].island)) {
            activities_[body] = Activity::Awake;
            bodies_[body].restTime = 0.0f;
        }
        if (isMoving(activities_[body])) {
            moving_.push_back(body);
        }
    }
    islandsToWake_.clear();
}

} // namespace tumble::physics
