#include "physics/ballast.h"

#include "physics/world_parts.h"

namespace tumble::physics {

Ballast::Ballast(World& world, BodyId body, float factor) : world_(world), id_(body), factor_(factor)
{
    WorldState& state = Coupling(world).changedState();
    state.bodies.wake(body.index);
    Body& own = state.bodies[body.index];
    velocity_ = own.velocity;
    spin_ = own.spin;
    reaction_ = std::exchange(own.reaction, own.reaction / factor);
    angularReaction_ = own.foreseenTurning();
    own.angularReaction = angularReaction_ / factor;
    settings_ = own.settings;
    own.settings.linearDamping /= factor;
    own.settings.angularDamping /= factor;
    own.settings.gyroscopic = false; // its inertia is not the water's
    own.force -= (factor - 1.0f) * own.mass * state.settings.gravity;
    own.mass *= factor;
    own.inverseMass /= factor;
    own.inertia *= factor;
    own.inverseInertia /= factor;
    state.edited = state.edited || !own.joints.empty();
}

void Ballast::keepCourse(float dt)
{
    WorldState& state = Coupling(world_).changedState();
    Body& own = state.bodies[id_.index];
    const Vec3 force = own.force + own.mass * (state.settings.gravity + own.reaction);
    const Vec3 torque = own.torque + own.angularMomentumAt(own.angularReaction);
    own.force += (factor_ - 1.0f) * force;
    own.torque += (factor_ - 1.0f) * torque;
    own.torqueFollows = static_cast<bool>(own.spine());
    dt_ = dt;
    velocity_ += dt * factor_ * own.inverseMassAlongAxes() * force;
    spin_ += dt * factor_ * (own.worldInverseInertia(own.rotation) * torque);
    center_ = glm::dvec3(own.center) + glm::dvec3(own.carry + 0.5f * dt * (own.velocity + velocity_));
    rotation_ = turnedBy(own.rotation, 0.5f * dt * (own.spin + spin_));
}

Departure Ballast::release(float learnt)
{
    WorldState& state = Coupling(world_).changedState();
    Body& own = state.bodies[id_.index];
    own.settings = settings_;
    own.computeMass(state.bodies.colliders());
    state.edited = state.edited || !own.joints.empty();
    if (own.frozen) {
        return {};
    }
    const Vec3 change = own.velocity - velocity_;
    const Vec3 spinChange = own.spin - spin_;
    Departure departure{(factor_ - 1.0f) * own.mass * change, (factor_ - 1.0f) * own.angularMomentumAt(spinChange)};
    own.reaction = reaction_;
    own.angularReaction = angularReaction_;
    if (dt_ > 0.0f) {
        // From the whole step, and not its end: water moves a light body with what looks like one blow a step.
        own.reaction += learnt * factor_ / dt_ * change;
        own.angularReaction += learnt * factor_ / dt_ * spinChange;
        if (own.alone) {
            own.setMotion(own.velocity, own.spin);
        }
        const Quat turn = own.rotation * glm::conjugate(rotation_);
        departure.shift = glm::dvec3(own.center) + glm::dvec3(own.carry) - center_;
        departure.turn = std::copysign(2.0f, turn.w) * Vec3(turn.x, turn.y, turn.z);
    } else {
        own.force += (factor_ - 1.0f) * own.mass * state.settings.gravity;
    }
    return departure;
}

} // namespace tumble::physics
