#include "physics/world_parts.h"

namespace tumble::physics {
namespace {

/// Runs a change on a live body, and wakes it and whatever is joined to it.
template <class Work>
void edit(WorldState& world, BodyId body, const Work& work)
{
    if (world.bodies.contains(body)) {
        world.edited = true;
        world.bodies.wake(body.index);
        world.joints.wakePartners(body.index, world.bodies);
        work(world.bodies[body.index]);
    }
}

} // namespace

BodyId World::addBody(const BodyDef& def)
{
    parts_->edited = true;
    return parts_->bodies.add(def);
}

void World::removeBody(BodyId body)
{
    edit(*parts_, body, [&](const Body& target) {
        while (!target.joints.empty()) {
            parts_->joints.remove(target.joints.back(), parts_->bodies);
        }
        parts_->bodies.remove(body.index);
    });
}

bool World::contains(BodyId body) const
{
    return parts_->bodies.contains(body);
}

void World::setPose(BodyId body, const Pose& pose)
{
    edit(*parts_, body, [&](Body&) { parts_->bodies.setPose(body.index, pose); });
}

void World::setVelocity(BodyId body, Vec3 velocity, Vec3 angularVelocity)
{
    edit(*parts_, body, [&](Body&) { parts_->bodies.setVelocity(body.index, velocity, angularVelocity); });
}

void World::setBodySettings(BodyId body, const BodySettings& settings)
{
    edit(*parts_, body, [&](Body&) { parts_->bodies.setSettings(body.index, settings); });
}

void World::setColliders(BodyId body, std::span<const ColliderDef> colliders)
{
    edit(*parts_, body, [&](Body&) { parts_->bodies.setColliders(body.index, colliders); });
}

void World::applyForce(BodyId body, Vec3 force, Vec3 point)
{
    edit(*parts_, body, [&](Body& target) {
        if (target.inverseMass > 0.0f) {
            target.force += force;
            target.torque += glm::cross(point - target.center, force);
        }
    });
}

void World::applyTorque(BodyId body, Vec3 torque)
{
    edit(*parts_, body, [&](Body& target) {
        if (target.inverseMass > 0.0f) {
            target.torque += torque;
        }
    });
}

void World::applyImpulse(BodyId body, Vec3 impulse, Vec3 point)
{
    edit(*parts_, body, [&](Body& target) {
        if (target.inverseMass > 0.0f) {
            const Vec3 turn = target.worldInverseInertia(target.rotation) * glm::cross(point - target.center, impulse);
            target.setMotion(target.velocity + target.inverseMass * impulse, target.spin + turn);
        }
    });
}

void World::grab(BodyId body, Vec3 localPoint, Vec3 target)
{
    if (isFinite(localPoint + target)) {
        edit(*parts_, body, [&](Body&) { parts_->grab = {body, localPoint, target}; });
    }
}

void World::release()
{
    edit(*parts_, std::exchange(parts_->grab, {}).body, [](Body&) {});
}

JointId World::addJoint(const JointDef& def)
{
    parts_->edited = true;
    return parts_->joints.add(def, parts_->bodies);
}

void World::removeJoint(JointId joint)
{
    if (contains(joint)) {
        parts_->edited = true;
        parts_->joints.remove(joint.index, parts_->bodies);
    }
}

bool World::contains(JointId joint) const
{
    return parts_->joints.contains(joint);
}

void World::setJoint(JointId joint, const JointDef& def)
{
    if (contains(joint)) {
        parts_->edited = true;
        parts_->joints.set(joint.index, def, parts_->bodies);
    }
}

} // namespace tumble::physics
