#include "physics/joints/springs.h"

#include <algorithm>

namespace tumble::physics {
namespace {

struct Span {
    Vec3 toA; // a unit vector, unless the ends meet
    float length;
};

Span spanOf(const JointDef& def, const Bodies& bodies)
{
    const Vec3 endB = def.b ? bodies[def.b.index].pose().toWorld(def.frameB.position) : def.frameB.position;
    const Vec3 gap = bodies[def.a.index].pose().toWorld(def.frameA.position) - endB;
    const Vec3 toA = normalizeOr(gap, Vec3(0.0f));
    return {toA, glm::dot(gap, toA)};
}

} // namespace

double energyIn(const Joint& joint, const Bodies& bodies)
{
    if (!joint.isSpring()) {
        return 0.0;
    }
    const double stretch = spanOf(joint.def, bodies).length - joint.def.length;
    return 0.5 * joint.def.stiffness * stretch * stretch;
}

double springEnergyOn(std::uint32_t body, const Joints& joints, const Bodies& bodies)
{
    double energy = 0.0;
    for (const std::uint32_t index : bodies[body].joints) {
        energy += energyIn(joints.all()[index], bodies);
    }
    return energy;
}

Lunge lungeOf(std::uint32_t body, const Joints& joints, const Bodies& bodies, float dt)
{
    constexpr float kFarthest = 20.0f; // m. It also stands for a force that has overflowed
    if (bodies[body].inverseMass == 0.0f) {
        return {};
    }
    Vec3 force(0.0f);
    float growth = 0.0f; // of the force, N/s
    float stiffness = 0.0f;
    for (const std::uint32_t index : bodies[body].joints) {
        const Joint& joint = joints.all()[index];
        if (!joint.isSpring()) {
            continue;
        }
        const JointDef& def = joint.def;
        const auto [toA, length] = spanOf(def, bodies);
        const Vec3 parting = bodies[def.a.index].velocity - (def.b ? bodies[def.b.index].velocity : Vec3(0.0f));
        force += (def.a.index == body ? -def.stiffness : def.stiffness) * (length - def.length) * toA;
        growth += def.stiffness * std::abs(glm::dot(parting, toA));
        stiffness += def.stiffness;
    }
    // A quick spring turns back within the step, at twice the distance to where it would rest.
    const float perNewton = std::min(0.5f * dt * dt * bodies[body].inverseMass, 2.0f / (stiffness + 1e-30f));
    return {std::fmin(perNewton * (glm::length(force) + growth * dt / 3.0f), kFarthest),
            dt * std::sqrt(stiffness * bodies[body].inverseMass)};
}

} // namespace tumble::physics
