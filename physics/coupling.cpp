#include "physics/coupling.h"

#include "physics/joints/joint_geometry.h"
#include "physics/world_parts.h"

namespace tumble::physics {
namespace {

bool isStuck(const JointDef& def, const JointState& state)
{
    constexpr float kAtLimit = 1e-3f;
    return def.type == JointType::Fixed || (def.motor && std::abs(state.motorForce) < 0.95f * def.motor->maxForce) ||
           (def.limits &&
            (state.coordinate < def.limits->low + kAtLimit || state.coordinate > def.limits->high - kAtLimit));
}

/// A forecast that knew only the joint's last force would swing about it, and shake what touches the body.
void holdToGround(Outlook& outlook, const Body& body, const JointDef& def, const JointState& state)
{
    if (def.type != JointType::Hinge && def.type != JointType::Fixed && def.type != JointType::Slider) {
        return;
    }
    if (isStuck(def, state)) {
        outlook.inverseMass = Vec3(0.0f);
        outlook.inverseInertia = Mat3(0.0f);
    } else if (def.type == JointType::Hinge) {
        const Vec3 axis = state.frameA.rotation * Vec3(0.0f, 0.0f, 1.0f);
        const Vec3 arm = body.center - state.frameA.position;
        const Vec3 own = glm::conjugate(body.rotation) * axis;
        const float inertia = glm::dot(own, body.inertia * own) + body.mass * lengthSquared(glm::cross(axis, arm));
        outlook.center = state.frameA.position;
        outlook.toCenterOfMass = arm;
        outlook.velocity = Vec3(0.0f);
        outlook.radius += glm::length(arm);
        outlook.inverseMass = Vec3(0.0f);
        outlook.inverseInertia = glm::outerProduct(axis, axis) / inertia;
        outlook.torque += glm::cross(arm, outlook.force);
    }
}

/// For a shape that is not convex, that of its bounds.
Vec3 topOf(const Placed& placed, Vec3 up)
{
    if (isConvex(placed.kind)) {
        return placed.support(up);
    }
    const Aabb box = placed.bounds();
    return glm::mix(box.min, box.max, glm::greaterThan(up, Vec3(0.0f)));
}

} // namespace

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
    target.torqueFollows = target.torqueFollows || (push.swings && target.spine());
}

void Coupling::scaleReaction(BodyId body, float factor)
{
    if (Bodies& bodies = changedState().bodies; bodies.contains(body)) {
        bodies[body.index].reaction *= factor;
        bodies[body.index].angularReaction *= factor;
    }
}

float Coupling::radiusOf(BodyId body) const
{
    return state().bodies.contains(body) ? std::min(state().bodies[body.index].outerRadius, 1e4f) : 0.0f;
}

Outlook Coupling::outlookOf(BodyId body) const
{
    const Bodies& bodies = state().bodies;
    if (!bodies.contains(body) || bodies.activity(body.index) == Activity::Fixed) {
        return {};
    }
    const Body& real = bodies[body.index];
    Outlook outlook{true, real.center, Vec3(0.0f), real.velocity, real.spin, radiusOf(body)};
    if (isDynamic(bodies.activity(body.index))) {
        const Mat3 axes = glm::mat3_cast(real.rotation);
        outlook.mass = real.mass;
        outlook.jointed = !real.joints.empty();
        outlook.inertia = axes * real.inertia * glm::transpose(axes);
        outlook.inverseMass = real.inverseMassAlongAxes();
        outlook.inverseInertia = real.worldInverseInertia(real.rotation);
        outlook.force = real.force + real.mass * (state().settings.gravity + real.reaction);
        outlook.torque = real.torque + real.angularMomentumAt(real.foreseenTurning());
        for (const std::uint32_t index : real.joints) {
            const auto [a, b] = state().joints.ends()[index];
            const std::uint32_t other = a == body.index ? b : a;
            const bool grounded = a != kNoIndex && (other == kNoIndex || bodies.activity(other) == Activity::Fixed);
            if (const Joint& joint = state().joints.all()[index]; grounded && outlook.inverseMass != Vec3(0.0f)) {
                holdToGround(outlook, real, joint.def, physics::stateOf(joint, bodies));
            }
        }
    }
    return outlook;
}

Bulk Coupling::bulkOf(BodyId body, Vec3 up) const
{
    const Bodies& bodies = state().bodies;
    Bulk bulk;
    if (!bodies.contains(body)) {
        return bulk;
    }
    for (const std::uint32_t index : bodies[body.index].colliders) {
        const Collider& collider = bodies.colliders()[index];
        if (collider.def.sensor) {
            continue;
        }
        const Placed& placed = collider.placed;
        bulk.height = std::max(bulk.height, glm::dot(topOf(placed, up), up));
        bulk.hasParts = bulk.hasParts || (bulk.volume > 0.0f && placed.shape->load.volume > 0.0f);
        bulk.volume += placed.shape->load.volume;
    }
    return bulk;
}

const WorldState& Coupling::state() const
{
    return stateOf(world_);
}

WorldState& Coupling::changedState()
{
    return *world_.parts_;
}

const WorldState& Coupling::stateOf(const World& world)
{
    return *world.parts_;
}

} // namespace tumble::physics
