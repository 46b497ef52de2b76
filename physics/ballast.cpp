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
    angularReaction_ = own.alone ? Vec3(0.0f) : own.angularReaction; // as its outlook has it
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
    dt_ = dt;
    velocity_ += dt * factor_ * own.inverseMassAlongAxes() * force;
    spin_ += dt * factor_ * (own.worldInverseInertia(own.rotation) * torque);
    moved_ = 0.5f * dt * (own.velocity + velocity_);
    turned_ = 0.5f * dt * (own.spin + spin_);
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
        departure.shift = own.moved - moved_;
        departure.turn = own.turned - turned_;
    } else {
        own.force += (factor_ - 1.0f) * own.mass * state.settings.gravity;
    }
    return departure;
}

} // namespace tumble::physics
