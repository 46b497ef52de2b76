#include "physics/joints/joint_geometry.h"

#include "physics/shapes/mass.h"
#include "physics/solver/movers.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kFollowedSpring = 2e4f; // the square of the frequency that the default substeps follow, rad²/s²
constexpr float kWeakDamper = 4.0f;     // 1/s

Measure offsetAlong(Vec3 axis, Vec3 armA, Vec3 armB, Vec3 gap)
{
    return {axis, glm::cross(armA, axis), glm::cross(axis, armB), glm::dot(gap, axis)};
}

Measure turnAbout(Vec3 axis, float value)
{
    return {Vec3(0.0f), axis, -axis, value};
}

/// Zero while an axis of a is at right angles to an axis of b.
Measure squareness(Vec3 ofA, Vec3 ofB)
{
    return turnAbout(glm::cross(ofA, ofB), glm::dot(ofA, ofB));
}

/// The turn about Z that is left after the shortest swing of one Z onto the other, in the turn nearest to `previous`.
Measure twist(const Mat3& a, const Mat3& b, float previous)
{
    const float angle =
        std::atan2(glm::dot(a[0], b[1]) - glm::dot(a[1], b[0]), glm::dot(a[0], b[0]) + glm::dot(a[1], b[1]));
    const float wholeTurns = std::round((previous - angle) / (2.0f * kPi));
    return turnAbout((a[2] + b[2]) / std::max(1.0f + glm::dot(a[2], b[2]), 0.01f), angle + wholeTurns * 2.0f * kPi);
}

Measure swing(const Mat3& a, const Mat3& b)
{
    const Vec3 axis = glm::cross(b[2], a[2]);
    return turnAbout(normalizeOr(axis, b[0]), std::atan2(glm::length(axis), glm::dot(a[2], b[2])));
}

float lightnessOf(const JointDef& def, const Bodies& bodies)
{
    return bodies[def.a.index].inverseMass + (def.b ? bodies[def.b.index].inverseMass : 0.0f);
}

bool isTether(JointType type)
{
    return type == JointType::Distance || type == JointType::Spring;
}

/// The mean over the axes at right angles to an arm.
float inverseInertiaAcross(const Body& body, Vec3 localArm)
{
    const Mat3& inverse = body.inverseInertia;
    const float along = glm::dot(localArm, inverse * localArm) / (lengthSquared(localArm) + 1e-30f);
    return 0.5f * (trace(inverse) - along);
}

Leverage leverageOf(const JointDef& def, const Bodies& bodies)
{
    Leverage leverage;
    leverage.lightness = lightnessOf(def, bodies);
    for (const int end : {0, 1}) {
        const BodyId id = end == 0 ? def.a : def.b;
        if (!id || bodies[id.index].inverseMass == 0.0f) {
            continue;
        }
        const Body& body = bodies[id.index];
        const Vec3 arm = (end == 0 ? def.frameA : def.frameB).position - body.localCenter;
        const float inverseInertia = inverseInertiaAcross(body, arm);
        const float turning = inverseInertia * lengthSquared(arm);
        // A pull on an arm swings the body like a pendulum. Unless the joint is a tether, that moves some mass too.
        const float movedShare = isTether(def.type) ? 0.0f : (body.joints.size() == 1 ? 1.0f : 0.25f);
        leverage.swingPerTension[end] =
            glm::length(arm) * inverseInertia / (1.0f + movedShare * turning / leverage.lightness);
        leverage.anchorLightness += body.inverseMass + turning;
        leverage.reach += std::max(glm::length(arm), body.innerRadius);
        leverage.leastInverseMass = std::min(leverage.leastInverseMass, body.inverseMass);
        leverage.mostAnchorLightness = std::max(leverage.mostAnchorLightness, body.inverseMass + turning);
        leverage.branches = leverage.branches || body.joints.size() > 2;
    }
    return leverage;
}

Vec3 velocityOf(BodyId id, Vec3 point, const Bodies& bodies)
{
    return id ? bodies[id.index].velocity + glm::cross(bodies[id.index].spin, point - bodies[id.index].center)
              : Vec3(0.0f);
}

} // namespace

JointLayout layoutOf(JointType type)
{
    switch (type) {
    case JointType::Ball: return {3};
    case JointType::Hinge:
    case JointType::Slider: return {5, -1, 5};
    case JointType::Fixed: return {6};
    case JointType::Cone: return {3, 3, 4};
    default: return {0, -1, 0};
    }
}

void measureJoint(const Joint& joint, const JointEnd& a, const JointEnd& b, Vec3 between, Measures& measures)
{
    const JointType type = joint.def.type;
    const Vec3 gap = between + (a.arm - b.arm);
    if (type == JointType::Gear) {
        measures[0] = {Vec3(0.0f), joint.def.ratio * a.axes[2], -b.axes[2], joint.coordinate};
        return;
    }
    if (isTether(type)) {
        measures[0] = offsetAlong(normalizeOr(gap, b.axes[2]), a.arm, b.arm, gap);
        return;
    }
    if (type == JointType::Slider) {
        // The rail turns with b, so b's arm reaches to a's anchor.
        measures[0] = offsetAlong(b.axes[0], a.arm, b.arm + gap, gap);
        measures[1] = offsetAlong(b.axes[1], a.arm, b.arm + gap, gap);
        measures[2] = squareness(a.axes[0], b.axes[1]);
        measures[5] = offsetAlong(b.axes[2], a.arm, b.arm + gap, gap);
    } else {
        measures[0] = offsetAlong({1.0f, 0.0f, 0.0f}, a.arm, b.arm, gap);
        measures[1] = offsetAlong({0.0f, 1.0f, 0.0f}, a.arm, b.arm, gap);
        measures[2] = offsetAlong({0.0f, 0.0f, 1.0f}, a.arm, b.arm, gap);
    }
    if (type == JointType::Cone) {
        measures[3] = swing(a.axes, b.axes);
        measures[4] = twist(a.axes, b.axes, joint.coordinate);
    } else if (type != JointType::Ball) {
        measures[3] = squareness(a.axes[2], b.axes[0]);
        measures[4] = squareness(a.axes[2], b.axes[1]);
    }
    if (type == JointType::Hinge) {
        measures[5] = twist(a.axes, b.axes, joint.coordinate);
    } else if (type == JointType::Fixed) {
        measures[5] = squareness(a.axes[0], b.axes[1]);
    }
}

JointState stateOf(const Joint& joint, const Bodies& bodies)
{
    const JointDef& def = joint.def;
    JointState state{joint.loads.force, joint.loads.torque, 0.0f, 0.0f, joint.loads.motorForce, joint.broken};
    state.forceSize = joint.loads.sizes.x;
    state.torqueSize = joint.loads.sizes.y;
    state.frameA = bodies[def.a.index].pose() * def.frameA;
    state.frameB = def.b ? bodies[def.b.index].pose() * def.frameB : def.frameB;
    Measures measures;
    measureJoint(joint, {Vec3(0.0f), glm::mat3_cast(state.frameA.rotation)},
                 {Vec3(0.0f), glm::mat3_cast(state.frameB.rotation)}, state.frameA.position - state.frameB.position,
                 measures);
    const JointLayout layout = layoutOf(def.type);
    state.coordinate = layout.coordinate >= 0 ? measures[layout.coordinate].value : 0.0f;
    const float beyondLimits =
        def.limits ? state.coordinate - std::max(def.limits->low, std::min(state.coordinate, def.limits->high)) : 0.0f;
    // A mean over the step lags the length, and Hooke's law would plot as a loop. But a stiff spring's stretch is
    // rounding, and a strong damper would magnify the error of the velocities at a step's end.
    const float lightness = joint.leverage.anchorLightness;
    if (joint.isSpring() && !def.limits && !def.motor && def.stiffness * lightness < kFollowedSpring &&
        def.damping * lightness < kWeakDamper) {
        const Vec3 parting =
            velocityOf(def.a, state.frameA.position, bodies) - velocityOf(def.b, state.frameB.position, bodies);
        state.forceSize = std::abs(def.stiffness * (state.coordinate - def.length) +
                                   def.damping * glm::dot(parting, measures[layout.coordinate].linear));
    }
    switch (def.type) {
    case JointType::Gear: break;
    case JointType::Slider:
        state.separation = glm::length(Vec3(measures[0].value, measures[1].value, beyondLimits));
        break;
    case JointType::Distance:
    case JointType::Spring:
        state.separation = std::abs(
            def.type == JointType::Spring || !(def.limits || def.motor) ? state.coordinate - def.length : beyondLimits);
        break;
    default: state.separation = glm::distance(state.frameA.position, state.frameB.position);
    }
    return state;
}

JointAnchor anchorOf(const JointDef& def, bool isA, const Bodies& bodies, std::span<const std::uint32_t> slotOf)
{
    const BodyId id = isA ? def.a : def.b;
    const Pose& frame = isA ? def.frameA : def.frameB;
    if (!id || !isMoving(bodies.activity(id.index))) {
        const Pose fixed = id ? bodies[id.index].pose() * frame : frame;
        return {Movers::kFixed, nullptr, fixed.position, Vec3(0.0f), {Vec3(0.0f), fixed.rotation}};
    }
    const Body& body = bodies[id.index];
    return {slotOf[id.index],
            body.inverseMass > 0.0f ? &body : nullptr,
            body.center,
            body.carry,
            {frame.position - body.localCenter, frame.rotation}};
}

void weighJoints(Joints& joints, const Bodies& bodies)
{
    for (Joint& joint : joints.all()) {
        if (joint.holds()) {
            joint.leverage = leverageOf(joint.def, bodies);
        }
    }
}

float swingLightness(const Joint& joint)
{
    const float reach = joint.leverage.reach + (isTether(joint.def.type) ? joint.coordinate : 0.0f);
    return joint.leverage.lightness / (reach * reach);
}

float naturalFrequency(const Joint& joint, float leastTension)
{
    const JointDef& def = joint.def;
    const Leverage& leverage = joint.leverage;
    const float ofTether = isTether(def.type) && joint.coordinate > 0.0f ? leverage.lightness / joint.coordinate : 0.0f;
    const float perTension = std::max({ofTether, leverage.swingPerTension[0], leverage.swingPerTension[1]});
    // Tension's vibrations need only be stable. A spring's are what is being watched, so they count for more.
    const float spring = def.type == JointType::Spring ? def.stiffness * leverage.anchorLightness : 0.0f;
    return std::sqrt(0.25f * std::max(joint.loads.sizes.x, leastTension) * perTension + 4.0f * spring);
}

} // namespace tumble::physics
