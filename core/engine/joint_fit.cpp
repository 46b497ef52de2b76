#include "core/engine/joint_fit.h"

namespace tumble::engine {

using physics::JointType;

bool JointedBody::hasMoved() const
{
    constexpr float kRounding = 1e-5f;
    const Pose change = authored.inverse() * now;
    return glm::length(change.position) > kRounding * std::max(glm::length(authored.position), 1.0f) ||
           glm::length(Vec3(change.rotation.x, change.rotation.y, change.rotation.z)) > kRounding;
}

JointFit::JointFit(const JointPlan& plan, const std::array<JointedBody, 2>& bodies, const JointFit* earlier)
    : type_(plan.def.type), carriers_{plan.carrierA, plan.carrierB}
{
    if (!bodies[0].hasMoved() && !bodies[1].hasMoved()) {
        return;
    }
    const Pose travel = travelOf(bodies, earlier);
    const bool ownAnchors = type_ == JointType::Distance || type_ == JointType::Spring || type_ == JointType::Gear;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!ownAnchors || bodies[i].carrier.empty()) {
            shifts_[i] = bodies[i].now.inverse() * travel * bodies[i].authored;
        }
    }
    const physics::JointDef def = adjusted(plan, false);
    length_ = glm::distance(bodies[0].now.toWorld(def.frameA.position), bodies[1].now.toWorld(def.frameB.position));
}

Pose JointFit::travelOf(const std::array<JointedBody, 2>& bodies, const JointFit* earlier)
{
    // A joint that keeps an end stays where it is on that end.
    for (const std::size_t i : {1, 0}) {
        if (earlier != nullptr && earlier->carriers_[i] == bodies[i].carrier) {
            return bodies[i].now * earlier->shifts_[i].value_or(Pose{}) * bodies[i].authored.inverse();
        }
    }
    // A new one was placed among the bodies as authored, so it follows them, but keeps its axis.
    const auto moveOf = [](const JointedBody& body) { return body.now.position - body.authored.position; };
    return {bodies[1].carrier.empty() ? moveOf(bodies[0]) : 0.5f * (moveOf(bodies[0]) + moveOf(bodies[1]))};
}

bool JointFit::suits(const JointPlan& plan) const
{
    return plan.def.type == type_ && plan.carrierA == carriers_[0] && plan.carrierB == carriers_[1];
}

physics::JointDef JointFit::adjusted(const JointPlan& plan, bool lengthIsAsPlaced) const
{
    physics::JointDef def = plan.def;
    def.frameA = shifts_[0] ? *shifts_[0] * def.frameA : def.frameA;
    def.frameB = shifts_[1] ? *shifts_[1] * def.frameB : def.frameB;
    if (lengthIsAsPlaced && (type_ == JointType::Distance || type_ == JointType::Spring)) {
        def.length = length_.value_or(def.length);
    }
    return def;
}

} // namespace tumble::engine
