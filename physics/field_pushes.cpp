#include "physics/field_pushes.h"

#include "physics/coupling.h"
#include "physics/world_parts.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kBallDrag = 0.47f;
constexpr float kBluntDrag = 1.05f; // a cube's, face on
constexpr int kOutlineCorners = 32;

/// The area of the shadow that a shape casts along a unit direction.
float shadowOf(const Placed& placed, Vec3 along)
{
    if (!isConvex(placed.kind)) {
        const Vec3 size = placed.kind == ShapeKind::Mesh ? placed.shape->bounds.size() : Vec3(0.0f);
        return glm::dot(glm::abs(along * placed.axes), Vec3(size.y * size.z, size.z * size.x, size.x * size.y));
    }
    const float radius = placed.rounding();
    if (placed.kind <= ShapeKind::Capsule) {
        const float length = 2.0f * placed.shape->round.halfLength;
        const Vec3 axis = placed.axes * placed.shape->round.stretch[1];
        return kPi * radius * radius + 2.0f * radius * length * glm::length(glm::cross(glm::normalize(axis), along));
    }
    // The polygon through the farthest points in a ring of directions.
    constexpr float kCosine = 0.98078528f;
    constexpr float kSine = 0.19509032f;
    Vec3 direction = perpendicular(along);
    const Vec3 first = placed.support(direction);
    Vec3 last(0.0f);
    float doubled = 0.0f;
    for (int corner = 1; corner < kOutlineCorners; ++corner) {
        direction = kCosine * direction + kSine * glm::cross(along, direction);
        const Vec3 next = placed.support(direction) - first;
        doubled += glm::dot(glm::cross(last, next), along);
        last = next;
    }
    return 0.5f * doubled;
}

/// Drag coefficient × projected area. The parts of a compound do not shelter each other.
float dragAreaOf(const Bodies& bodies, const Body& body, Vec3 along)
{
    float sum = 0.0f;
    for (const std::uint32_t index : body.colliders) {
        if (const ColliderDef& def = bodies.colliders()[index].def; !def.sensor) {
            const Placed placed(*def.shape, {Vec3(0.0f), body.rotation * def.pose.rotation});
            sum += (placed.kind == ShapeKind::Sphere ? kBallDrag : kBluntDrag) * shadowOf(placed, along) *
                   def.shape->exposure;
        }
    }
    return sum > 0.0f ? sum : kBallDrag * kPi * kShapelessRadius * kShapelessRadius;
}

/// The mean of the acceleration `drag` |u| u over a step, where the air passes at u and `other` accelerates the body
/// too. It is solved for at the middle of the step, which is accurate, or for a light body nearer the end, which cannot
/// overshoot. Either gives the exact terminal speed.
Vec3 meanDrag(Vec3 air, Vec3 other, float drag, float dt)
{
    const float stiffness = 2.0f * drag * dt * std::max(glm::length(air), glm::length(air - dt * other));
    const float ahead = dt * (0.5f + stiffness) / (1.0f + stiffness);
    const Vec3 undragged = air - ahead * other;
    const Vec3 passing = 2.0f / (1.0f + std::sqrt(1.0f + 4.0f * drag * ahead * glm::length(undragged))) * undragged;
    return drag * glm::length(passing) * passing;
}

/// The fields along the body's free path, by the classical Runge-Kutta-Nyström rule, so that orbits close.
Push pushOf(const WorldState& state, std::uint32_t index, std::span<const ForceField> fields, float airDensity,
            float dt)
{
    const Body& body = state.bodies[index];
    const Vec3 gravity = state.settings.gravity;
    const auto after = [&](float time, Vec3 forPosition, Vec3 forVelocity) {
        const Vec3 position = body.center + time * (body.velocity + 0.5f * time * (forPosition + gravity));
        return effectOf(fields, position, body.velocity + time * (forVelocity + gravity), time, index);
    };
    const Vec3 first = effectOf(fields, body.center, body.velocity, 0.0f, index).acceleration;
    const Vec3 second = after(0.5f * dt, first, first).acceleration;
    const FieldEffect middle = after(0.5f * dt, first, second);
    const Vec3 last = after(dt, middle.acceleration, middle.acceleration).acceleration;
    const Vec3 mean = (first + 2.0f * (second + middle.acceleration) + last) / 6.0f;
    const Vec3 moment = dt * dt / 6.0f * (first + second + middle.acceleration);

    Push push = Push::matching(body.mass * dt * mean, body.mass * moment, Vec3(0.0f), Vec3(0.0f), dt);
    if (middle.inWind) {
        const Vec3 air = middle.wind - body.velocity;
        const float area = dragAreaOf(state.bodies, body, normalizeOr(air, Vec3(0.0f, 1.0f, 0.0f)));
        push.force += body.mass * meanDrag(air, gravity + mean, 0.5f * airDensity * area / body.mass, dt);
    }
    return push;
}

} // namespace

void pushByFields(World& world, std::span<const ForceField> fields, float airDensity, float dt)
{
    if (fields.empty()) {
        return;
    }
    std::vector<ForceField> lasting(fields.begin(), fields.end());
    const auto others = std::ranges::stable_partition(
        lasting, [](const ForceField& field) { return field.type != force::kExplosionField; });
    const std::vector<ForceField> blasts(others.begin(), others.end());
    lasting.resize(lasting.size() - blasts.size());

    Coupling coupling(world);
    const Bodies& bodies = coupling.state().bodies;
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        if (!isDynamic(bodies.activity(index))) {
            continue;
        }
        const Body& body = bodies[index];
        const Vec3 blow = dt * effectOf(blasts, body.center, body.velocity, 0.0f, index).acceleration;
        if (blow != Vec3(0.0f)) {
            coupling.push(bodies.idOf(index), {.impulse = body.mass * blow});
        }
        const Push push = pushOf(coupling.state(), index, lasting, airDensity, dt);
        if (push.force != Vec3(0.0f) || push.impulse != Vec3(0.0f)) {
            coupling.push(bodies.idOf(index), push);
        }
    }
}

void pushByThrust(World& world, BodyId body, Vec3 thrust, Vec3 point, float dt)
{
    const BodyState state = world.state(body);
    const Quat halfway = glm::normalize(Quat(1.0f, 0.25f * dt * state.angularVelocity));
    // Simpson's rule.
    const auto total = [&](Vec3 v) { return dt / 6.0f * (v + 4.0f * (halfway * v) + halfway * (halfway * v)); };
    const auto moment = [&](Vec3 v) { return dt * dt / 6.0f * (v + 2.0f * (halfway * v)); };
    const Vec3 torque = glm::cross(point - state.centerOfMass, thrust);
    Coupling(world).push(body, Push::matching(total(thrust), moment(thrust), total(torque), moment(torque), dt));
}

double potentialIn(const World& world, std::span<const ForceField> fields)
{
    const Bodies& bodies = Coupling::stateOf(world).bodies;
    const auto isFree = [&](std::uint32_t body) { return body < bodies.size() && isDynamic(bodies.activity(body)); };
    double sum = 0.0;
    for (std::uint32_t index = 0; index < bodies.size() && !fields.empty(); ++index) {
        if (!isFree(index)) {
            continue;
        }
        const bool attracts = std::ranges::any_of(fields, [index](const ForceField& field) {
            return field.type == force::kAttractorField && field.carrier == index;
        });
        for (const ForceField& field : fields) {
            // Two bodies that attract each other share one potential.
            const double share = field.carrier == index ? 0.0 : attracts && isFree(field.carrier) ? 0.5 : 1.0;
            sum += share * bodies[index].mass * potentialOf(field, bodies[index].center);
        }
    }
    return sum;
}

} // namespace tumble::physics
