#include "physics/joints/chain_batch.h"

#include "physics/joints/joint_geometry.h"

#include <algorithm>

namespace tumble::physics {

bool ChainBatch::suits(std::span<const std::uint32_t> order, const Joints& joints)
{
    constexpr std::size_t kShortest = 4;
    constexpr std::size_t kLongest = 200;
    constexpr float kMostLightnessRatio = 100.0f;
    if (order.size() < kShortest || order.size() > kLongest) {
        return false;
    }
    float least = kInfinity;
    float most = 0.0f;
    for (const std::uint32_t index : order) {
        const JointDef& def = joints.all()[index].def;
        const Leverage& leverage = joints.all()[index].leverage;
        if (def.type != JointType::Ball || std::isfinite(std::min(def.breakForce, def.breakTorque)) ||
            leverage.branches) {
            return false;
        }
        least = std::min(least, leverage.leastInverseMass);
        most = std::max(most, leverage.mostAnchorLightness);
    }
    return most <= kMostLightnessRatio * least;
}

void ChainBatch::reset(std::size_t longest)
{
    chains = 0;
    nodes.resize(longest + 1);
    spans.resize(longest);
    for (Node& node : nodes) {
        node.slots = {};
        node.inverseMass = node.backSwing = node.frontSwing = {};
        node.localInverseInertia = {};
        node.localBack = node.localFront = {};
    }
    for (Span& span : spans) {
        span.joints = {};
        span.used = span.totalSize = {};
        span.between = span.impulse = span.total = {};
    }
}

void ChainBatch::add(std::span<const std::uint32_t> order, Joints& joints, const Bodies& bodies,
                     std::span<const std::uint32_t> slotOf, float h)
{
    const int lane = chains++;
    const JointDef& first = joints.all()[order[0]].def;
    const JointDef& second = joints.all()[order[1]].def;
    BodyId earlier = first.a == second.a || first.a == second.b ? first.b : first.a;
    for (std::size_t i = 0; i < order.size(); ++i) {
        Joint& joint = joints.all()[order[i]];
        const bool aIsEarlier = joint.def.a == earlier;
        Vec3 between(0.0f);
        Vec3 carry(0.0f);
        for (const bool later : {false, true}) {
            const bool isA = later != aIsEarlier;
            const JointAnchor anchor = anchorOf(joint.def, isA, bodies, slotOf);
            Node& node = nodes[i + (later ? 1 : 0)];
            between += later ? anchor.center : -anchor.center;
            carry += later ? anchor.carry : -anchor.carry;
            node.slots[lane] = anchor.slot;
            (later ? node.localBack : node.localFront).set(lane, anchor.frame.position);
            if (anchor.dynamic != nullptr) {
                (later ? node.backSwing : node.frontSwing)[lane] = joint.leverage.swingPerTension[isA ? 0 : 1];
                node.inverseMass[lane] = anchor.dynamic->inverseMass;
                for (int column = 0; column < 3; ++column) {
                    node.localInverseInertia[column].set(lane, anchor.dynamic->inverseInertia[column]);
                }
            }
        }
        Span& span = spans[i];
        span.joints[lane] = &joint;
        span.used[lane] = 1.0f;
        span.sign[lane] = aIsEarlier ? -1.0f : 1.0f;
        span.between.set(lane, between + carry);
        span.impulse.set(lane, span.sign[lane] * h * Vec3(joint.rowForces[0], joint.rowForces[1], joint.rowForces[2]));
        earlier = aIsEarlier ? joint.def.b : joint.def.a;
    }
}

void ChainBatch::store(float h, float dt) const
{
    for (const Span& span : spans) {
        for (int lane = 0; lane < chains; ++lane) {
            if (Joint* const joint = span.joints[lane]) {
                const bool sound = isFinite(span.total.get(lane));
                const Vec3 last = sound ? span.sign[lane] / h * span.impulse.get(lane) : Vec3(0.0f);
                joint->rowForces = {last.x, last.y, last.z};
                joint->loads = sound ? JointLoads{.force = span.sign[lane] / dt * span.total.get(lane),
                                                  .sizes = {span.totalSize[lane] / dt, 0.0f}}
                                     : JointLoads{};
            }
        }
    }
}

} // namespace tumble::physics
