#include "physics/joints/joints.h"

#include <algorithm>

namespace tumble::physics {
namespace {

bool joinsTwoBodies(const JointDef& def, const Bodies& bodies)
{
    return bodies.contains(def.a) && (!def.b || bodies.contains(def.b)) && def.a != def.b;
}

void disturb(const JointDef& def, Bodies& bodies, bool pairsChange)
{
    bodies.wake(def.a.index);
    if (def.b) {
        bodies.wake(def.b.index);
        if (pairsChange && !def.collide) {
            bodies.markColliders(def.a.index, Change::Replaced);
        }
    }
}

} // namespace

JointId Joints::add(const JointDef& def, Bodies& bodies)
{
    if (!joinsTwoBodies(def, bodies)) {
        return {};
    }
    const std::uint32_t index = takeSlot(joints_, free_);
    joints_[index].def = def;
    attach(index, bodies);
    return {index, joints_[index].generation};
}

void Joints::remove(std::uint32_t joint, Bodies& bodies)
{
    detach(joint, bodies);
    joints_[joint] = {.def = {}, .generation = joints_[joint].generation + 1};
    free_.push_back(joint);
}

void Joints::set(std::uint32_t joint, const JointDef& def, Bodies& bodies)
{
    if (!joinsTwoBodies(def, bodies)) {
        return;
    }
    Joint& target = joints_[joint];
    const JointDef& old = target.def;
    if (target.broken || def.type != old.type || def.a != old.a || def.b != old.b || def.collide != old.collide) {
        detach(joint, bodies);
        target = {.def = def, .generation = target.generation};
        attach(joint, bodies);
        return;
    }
    if (def.limits.has_value() != old.limits.has_value() || def.motor.has_value() != old.motor.has_value()) {
        target.rowForces = {};
    }
    target.def = def;
    disturb(def, bodies, false);
}

bool Joints::contains(JointId id) const
{
    return id.index < joints_.size() && joints_[id.index].def.a && joints_[id.index].generation == id.generation;
}

bool Joints::shields(const Bodies& bodies, std::uint32_t a, std::uint32_t b) const
{
    if (bodies[a].joints.size() > bodies[b].joints.size()) {
        std::swap(a, b);
    }
    return std::any_of(bodies[a].joints.begin(), bodies[a].joints.end(), [&](std::uint32_t index) {
        return (ends_[index].first == b || ends_[index].second == b) && !joints_[index].def.collide;
    });
}

void Joints::wakePartners(std::uint32_t body, Bodies& bodies) const
{
    for (const std::uint32_t joint : bodies[body].joints) {
        disturb(joints_[joint].def, bodies, false);
    }
}

void Joints::attach(std::uint32_t joint, Bodies& bodies)
{
    const JointDef& def = joints_[joint].def;
    growTo(ends_, joints_.size());
    ends_[joint] = {def.a.index, def.b.index};
    springs_ += def.type == JointType::Spring ? 1 : 0;
    bodies[def.a.index].joints.push_back(joint);
    if (def.b) {
        bodies[def.b.index].joints.push_back(joint);
    }
    disturb(def, bodies, true);
}

void Joints::detach(std::uint32_t joint, Bodies& bodies)
{
    const JointDef& def = joints_[joint].def;
    ends_[joint] = {kNoIndex, kNoIndex};
    springs_ -= def.type == JointType::Spring ? 1 : 0;
    std::erase(bodies[def.a.index].joints, joint);
    if (def.b) {
        std::erase(bodies[def.b.index].joints, joint);
    }
    disturb(def, bodies, true);
}

} // namespace tumble::physics
