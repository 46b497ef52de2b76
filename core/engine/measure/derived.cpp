#include "core/engine/measure/derived.h"

namespace tumble::engine {

physics::Energy energyOf(const physics::World& world, physics::BodyId body)
{
    const physics::BodyState state = world.state(body);
    const double ofSpin = glm::dot(state.angularVelocity, physics::angularMomentum(world, body));
    return {0.5 * (static_cast<double>(state.mass) * lengthSquared(state.velocity) + ofSpin),
            0.0 - static_cast<double>(state.mass) * glm::dot(world.settings().gravity, state.centerOfMass)};
}

Vec3 totalMomentum(const Simulation& simulation)
{
    glm::dvec3 sum(0.0);
    for (const physics::BodyId body : simulation.world().movingBodies()) {
        const physics::BodyState state = simulation.world().state(body);
        sum += state.mass * state.velocity;
    }
    return sum;
}

Vec3 contactForceOn(const Simulation& simulation, physics::BodyId body)
{
    Vec3 sum(0.0f);
    const float dt = 1.0f / simulation.scene().world().stepRate;
    for (const physics::Force& each : physics::contactForces(simulation.world(), body, dt)) {
        sum += each.force;
    }
    return sum;
}

float rateOf(const physics::JointDef& def, const physics::JointState& state, const physics::World& world)
{
    using physics::JointType;
    const physics::BodyState a = world.state(def.a);
    const physics::BodyState b = world.state(def.b);
    const Vec3 onA = state.frameA.position;
    const Vec3 onB = state.frameB.position;
    const Vec3 axis = state.frameA.rotation * Vec3(0.0f, 0.0f, 1.0f);
    switch (def.type) {
    case JointType::Slider: return glm::dot(a.velocityAt(onA) - b.velocityAt(onA), axis);
    case JointType::Distance:
    case JointType::Spring: return glm::dot(a.velocityAt(onA) - b.velocityAt(onB), normalizeOr(onA - onB, axis));
    default: return glm::dot(a.angularVelocity - b.angularVelocity, axis);
    }
}

float degreesBetween(Quat a, Quat b)
{
    const Quat turn = glm::conjugate(a) * b;
    return glm::degrees(2.0f * std::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

} // namespace tumble::engine
