#include "physics/force_ledger.h"

#include "physics/coupling.h"
#include "physics/joints/joint_geometry.h"
#include "physics/world_parts.h"

#include <algorithm>
#include <map>

namespace tumble::physics {
namespace {

Vec3 sumOf(const std::vector<Force>& forces)
{
    Vec3 sum(0.0f);
    for (const Force& each : forces) {
        sum += each.force;
    }
    return sum;
}

/// All that one other body does to a body by touching it.
struct Touch {
    Vec3 pressing{0.0f};
    Vec3 friction{0.0f};
    Vec3 weightedArm{0.0f};
    float weight = 0.0f;

    void add(const Manifold& manifold, bool isB, float dt)
    {
        const float sign = isB ? 1.0f : -1.0f;
        for (const Manifold::Point& point : manifold.points()) {
            pressing += sign * point.impulse / dt * manifold.normal;
            weightedArm += point.impulse * (isB ? point.anchorB : point.anchorA);
            weight += point.impulse;
        }
        friction += sign * manifold.frictionForce;
    }
};

} // namespace

std::vector<Force> contactForces(const World& world, BodyId body, float dt)
{
    const WorldState& state = Coupling::stateOf(world);
    if (!world.contains(body)) {
        return {};
    }
    std::map<std::uint32_t, Touch> touches;
    const auto add = [&](const Pair& pair, const Manifold& manifold) {
        if (const bool isB = pair.bodyB == body.index;
            (isB || pair.bodyA == body.index) && !pair.isVoid(state.bodies)) {
            touches[isB ? pair.bodyA : pair.bodyB].add(manifold, isB, dt);
        }
    };
    const std::span<const Pair> pairs = state.contacts.touching();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        for (int manifold = 0; manifold < pairs[i].manifolds; ++manifold) {
            add(pairs[i], state.contacts[i][manifold]);
        }
    }
    for (const auto& [pair, manifold] : state.contacts.parted()) {
        add(pair, manifold);
    }
    std::vector<Force> forces;
    for (const auto& [other, touch] : touches) {
        if (touch.weight > 0.0f) {
            const Vec3 point = state.bodies[body.index].center + touch.weightedArm / touch.weight;
            forces.push_back({Cause::Contact, touch.pressing, point, state.bodies[other].tag});
            forces.push_back({Cause::Friction, touch.friction, point, state.bodies[other].tag});
        }
    }
    return forces;
}

Vec3 angularMomentum(const World& world, BodyId body)
{
    if (world.state(body).mass == 0.0f) {
        return Vec3(0.0f);
    }
    const Body& own = Coupling::stateOf(world).bodies[body.index];
    return own.angularMomentumAt(own.spin);
}

void ForceLedger::open(const World& world, std::span<const BodyId> bodies, float dt)
{
    dt_ = dt;
    accounts_.clear();
    for (const BodyId body : bodies) {
        if (world.contains(body)) {
            accounts_.push_back({body, world.state(body).velocity});
        }
    }
}

void ForceLedger::note(const World& world, Cause cause)
{
    for (Account& account : accounts_) {
        const Body& body = Coupling::stateOf(world).bodies[account.body.index];
        const Vec3 soFar = body.force + body.mass * (body.velocity - account.startVelocity) / dt_;
        const Vec3 added = soFar - std::exchange(account.pushed, soFar);
        if (const auto known = std::ranges::find(account.pushes, cause, &Force::cause); known != account.pushes.end()) {
            known->force += added;
        } else if (added != Vec3(0.0f)) {
            account.pushes.push_back({cause, added});
        }
    }
}

const ForceLedger::Account* ForceLedger::find(BodyId body) const
{
    const auto found = std::ranges::find(accounts_, body, &Account::body);
    return found != accounts_.end() ? &*found : nullptr;
}

std::optional<Vec3> ForceLedger::acceleration(const World& world, BodyId body) const
{
    const Account* account = find(body);
    return account ? std::optional((world.state(body).velocity - account->startVelocity) / dt_) : std::nullopt;
}

std::vector<Force> ForceLedger::forces(const World& world, BodyId body) const
{
    const Account* account = find(body);
    if (!account || world.state(body).mass == 0.0f) {
        return {};
    }
    const WorldState& state = Coupling::stateOf(world);
    const Body& own = state.bodies[body.index];
    std::vector<Force> forces = contactForces(world, body, dt_);
    forces.push_back({Cause::Weight, own.mass * state.settings.gravity, own.center});
    for (const Force& push : account->pushes) {
        forces.push_back({push.cause, push.force, own.center});
    }
    for (const std::uint32_t index : own.joints) {
        if (const Joint& joint = state.joints.all()[index]; joint.holds()) {
            const JointState held = stateOf(joint, state.bodies);
            const bool isA = joint.def.a == body;
            forces.push_back({Cause::Joint, isA ? held.force : -held.force, (isA ? held.frameA : held.frameB).position,
                              joint.def.tag});
        }
    }
    if (own.settings.linearDamping > 0.0f) {
        const Vec3 mean = 0.5f * (own.velocity + account->startVelocity);
        forces.push_back({Cause::Damping, -own.mass * own.settings.linearDamping * mean, own.center});
    }
    // The solver keeps no record of the hand's pull, but it is all that is left over.
    if (state.grab.body == body) {
        forces.push_back({Cause::Hand, own.mass * *acceleration(world, body) - sumOf(forces),
                          own.pose().toWorld(state.grab.localPoint)});
    }
    return forces;
}

} // namespace tumble::physics
