#include "physics/body.h"

#include "physics/shapes/mass.h"

#include <algorithm>

namespace tumble::physics {
namespace {

struct Solid {
    float mass = 0.0f;
    Vec3 center{0.0f};
    Mat3 inertia{0.0f};
};

Solid solidOf(const ColliderDef& def)
{
    if (def.sensor) {
        return {};
    }
    const MassProperties& unit = def.shape->load;
    const Mat3 axes = glm::mat3_cast(def.pose.rotation);
    return {def.material.density * unit.volume, def.pose.toWorld(unit.center),
            def.material.density * (axes * unit.inertia * glm::transpose(axes))};
}

Solid solidOf(const IndexList& colliders, std::span<const Collider> all)
{
    Solid whole;
    for (const std::uint32_t index : colliders) {
        const Solid part = solidOf(all[index].def);
        if (part.mass > 0.0f) {
            const float share = part.mass / (whole.mass + part.mass);
            whole.inertia += part.inertia + whole.mass * share * pointInertia(part.center - whole.center);
            whole.center += share * (part.center - whole.center);
            whole.mass += part.mass;
        }
    }
    return whole.mass > 0.0f ? whole : Solid{1.0f, Vec3(0.0f), Mat3(0.4f * kShapelessRadius * kShapelessRadius)};
}

/// In doubles, since the determinant of a small body's inertia is below the range of a float.
Mat3 inverseOf(const Mat3& inertia)
{
    return glm::inverse(glm::dmat3(inertia));
}

} // namespace

Mat3 Body::worldInverseInertia(Quat at) const
{
    const bool locked = glm::any(settings.lockRotation);
    if (inverseMass == 0.0f || (isotropic && !locked)) {
        return inverseInertia;
    }
    const Mat3 axes = glm::mat3_cast(at);
    if (!locked) {
        return axes * inverseInertia * glm::transpose(axes);
    }
    // The inverse of the free axes' block, which is not that block of the inverse.
    const Mat3 free = diagonal(Vec3(glm::not_(settings.lockRotation)));
    return free * inverseOf(free * axes * inertia * glm::transpose(axes) * free + (Mat3(1.0f) - free)) * free;
}

void Body::computeMass(std::span<const Collider> all)
{
    const bool dynamic = settings.type == BodyType::Dynamic;
    const Solid solid = dynamic ? solidOf(colliders, all) : Solid{};
    const Vec3 shift = rotation * (solid.center - localCenter);
    center += shift;
    velocity += glm::cross(spin, shift);
    localCenter = solid.center;
    mass = dynamic ? settings.mass.value_or(solid.mass) : 0.0f;
    inertia = dynamic ? solid.inertia * (mass / solid.mass) : Mat3(0.0f);
    inverseMass = dynamic && !frozen ? 1.0f / mass : 0.0f;
    inverseInertia = dynamic && !frozen ? inverseOf(inertia) : Mat3(0.0f);
    const auto inertiaIs = [this](Vec3 moments) {
        const Mat3 rest = inertia - diagonal(moments);
        return glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]) <= 1e-5f * inertia[0][0];
    };
    isotropic = inertiaIs(Vec3(inertia[0][0]));
    oblateness = !isotropic && inertiaIs({inertia[0][0], inertia[1][1], inertia[0][0]})
                     ? inertia[1][1] / inertia[0][0] - 1.0f
                     : 0.0f;
    lopsidedness = isotropic ? 0.0f : std::max(trace(inertia) * trace(inverseInertia) - 9.0f, 0.0f);

    innerRadius = kInfinity;
    outerRadius = 0.0f;
    for (const std::uint32_t index : colliders) {
        const ColliderDef& def = all[index].def;
        innerRadius = std::min({innerRadius, def.shape->innerRadius, def.shape->outerRadius});
        outerRadius = std::max(outerRadius, glm::distance(def.pose.toWorld(def.shape->mass.center), localCenter) +
                                                def.shape->outerRadius);
    }
    if (colliders.empty()) {
        innerRadius = kShapelessRadius;
        outerRadius = kShapelessRadius;
    }
}

double Body::kineticEnergy() const
{
    const glm::dvec3 linear = velocity;
    const glm::dvec3 angular = glm::conjugate(rotation) * spin;
    return 0.5 * (mass * glm::dot(linear, linear) + glm::dot(angular, glm::dmat3(inertia) * angular));
}

void Body::setMotion(Vec3 newVelocity, Vec3 newSpin)
{
    const bool fixed = settings.type == BodyType::Static || frozen;
    for (int axis = 0; axis < 3; ++axis) {
        velocity[axis] = fixed || settings.lockPosition[axis] ? 0.0f : newVelocity[axis];
        spin[axis] = fixed || settings.lockRotation[axis] ? 0.0f : newSpin[axis];
    }
    reaction = -settings.linearDamping * velocity;
    heldTurning = Vec3(0.0f);
    angularReaction = -settings.angularDamping * spin;
    if (precesses()) {
        angularReaction += precession();
    }
}

Vec3 Body::precession() const
{
    const Vec3 local = glm::conjugate(rotation) * spin;
    return precesses() ? rotation * (inverseInertia * glm::cross(inertia * local, local)) : Vec3(0.0f);
}

Vec3 Body::foreseenTurning() const
{
    // Precession changes too fast to forecast. It is all that turns a lone body, and may swamp the rest in a stick.
    if (alone) {
        return Vec3(0.0f);
    }
    const float doubt = spine() ? 2.0f * glm::length(precession()) : 0.0f;
    const float whole = glm::length(angularReaction);
    return whole > doubt ? (1.0f - doubt / whole) * angularReaction : Vec3(0.0f);
}

} // namespace tumble::physics
