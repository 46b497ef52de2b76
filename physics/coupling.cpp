#include "physics/coupling.h"

#include "physics/world_parts.h"

namespace tumble::physics {

Push Push::matching(Vec3 total, Vec3 moment, Vec3 angularTotal, Vec3 angularMoment, float dt)
{
    const Vec3 blow = 2.0f / dt * moment - total;
    const Vec3 angularBlow = 2.0f / dt * angularMoment - angularTotal;
    return {blow, angularBlow, (total - blow) / dt, (angularTotal - angularBlow) / dt};
}

void Coupling::push(BodyId body, const Push& push)
{
    Bodies& bodies = world_.parts_->bodies;
    if (!bodies.contains(body) || !isDynamic(bodies.activity(body.index)) ||
        !isFinite(push.impulse + push.angularImpulse + push.force + push.torque)) {
        return;
    }
    bodies.wake(body.index);
    Body& target = bodies[body.index];
    target.velocity += target.inverseMassAlongAxes() * push.impulse;
    target.spin += target.worldInverseInertia(target.rotation) * push.angularImpulse;
    target.force += push.force;
    target.torque += push.torque;
}

const WorldState& Coupling::state() const
{
    return stateOf(world_);
}

const WorldState& Coupling::stateOf(const World& world)
{
    return *world.parts_;
}

} // namespace tumble::physics
