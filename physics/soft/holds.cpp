#include "physics/soft/holds.h"

#include "physics/soft/blend.h"

#include <map>

namespace tumble::physics {
namespace {

constexpr float kMostClosingSpeed = 10.0f; // m/s
// A body that the rigid world has knocked from its forecast would be shot back by the stretch, if its pin closed at
// once.
constexpr float kGentleSpeed = 0.1f; // m/s
constexpr float kGentleRate = 3.0f;  // 1/s, for wider gaps

Vec3 limited(Vec3 v, float most)
{
    return v * (most / std::max(glm::length(v), most));
}

} // namespace

Pins::Pins(SoftBody& soft, const Bodies& bodies, Rig& rig, float dt)
{
    for (std::size_t i = 0; i < soft.pins.size(); ++i) {
        const SoftPin& pin = soft.pins[i];
        if (pin.body && !bodies.contains(pin.body)) {
            continue;
        }
        const std::uint32_t proxy = rig.add(pin.body.index);
        const Body* body = pin.body ? &bodies[pin.body.index] : nullptr;
        const Vec3 arm = body != nullptr ? body->rotation * (pin.anchor - body->localCenter) : pin.anchor - soft.origin;
        const Vec3 offset = soft.points[pin.point].position - (rig[proxy].center + arm) - soft.pinGives[i];
        const float speed = kMostClosingSpeed + glm::length(soft.points[pin.point].velocity);
        const float gentle =
            rig[proxy].yields ? dt * std::max(kGentleSpeed, kGentleRate * glm::length(offset)) : kInfinity;
        const Vec3 closing = limited(offset, std::min(speed * dt, gentle));
        pins_.push_back({&soft.points[pin.point], &soft.pinGives[i], proxy, arm, offset, closing});
    }
    std::map<std::uint32_t, float> counts;
    for (const Pin& pin : pins_) {
        counts[pin.proxy] += 1.0f;
    }
    for (Pin& pin : pins_) {
        pin.sharers = counts[pin.proxy];
    }
    for (std::size_t i = 0; i < soft.size() && pins_.empty(); ++i) {
        mean_ += soft.weave->shares[i] * soft.points[i].velocity;
    }
}

void Pins::lend(Rig& rig, float h, float left)
{
    for (Pin& pin : pins_) {
        const Proxy& proxy = rig[pin.proxy];
        SoftPoint& point = *pin.point;
        const Vec3 next = proxy.center + h * proxy.velocity + turnedBy(proxy.turn, h * proxy.spin) * pin.arm;
        pin.velocity = (next + (pin.offset - (1.0f - left) * pin.closing) - point.position) / h;
        // No direction is lighter than this, so the body never gets more than the point's change of velocity.
        const Vec3 arm = proxy.turn * pin.arm;
        float lightness = largestOf(proxy.inverseMass);
        for (int axis = 0; axis < 3 && proxy.yields; ++axis) {
            const Vec3 lever = glm::cross(arm, Mat3(1.0f)[axis]);
            lightness += glm::dot(lever, proxy.inverseInertia * lever);
        }
        lightness *= pin.sharers;
        pin.lent = lightness > 0.0f ? 1.0f / lightness : 0.0f;
        const float ownShare = lightness > 0.0f ? lightness / (lightness + point.lightness) : 0.0f;
        point.velocity = pin.velocity + ownShare * (point.velocity - pin.velocity);
        point.lightness *= ownShare;
    }
}

void Pins::repay(Rig& rig)
{
    for (Pin& pin : pins_) {
        if (pin.lent > 0.0f) {
            Proxy& proxy = rig[pin.proxy];
            proxy.receive(pin.lent * (pin.point->velocity - pin.velocity), proxy.center + proxy.turn * pin.arm);
            pin.velocity = pin.point->velocity;
        }
    }
}

void Pins::remember(Rig& rig) const
{
    for (const Pin& pin : pins_) {
        const Proxy& proxy = rig[pin.proxy];
        const Vec3 target = proxy.center + proxy.turn * pin.arm + (pin.offset - pin.closing);
        *pin.give = pin.lent > 0.0f ? pin.point->position - target : Vec3(0.0f);
    }
}

Vec3 Pins::frame(Rig& rig) const
{
    Vec3 total = mean_;
    for (const Pin& pin : pins_) {
        total += rig[pin.proxy].velocityAt(pin.point->position) / static_cast<float>(pins_.size());
    }
    return total;
}

Grip::Grip(SoftBody& soft, const SoftWorld::Hand& hand, const Bodies& bodies)
    : point_(soft.points[hand.point]), target_(hand.target - soft.origin), lead_(point_.position),
      mostForce_(300.0f * soft.settings.mass)
{
    for (const SoftPin& pin : soft.pins) {
        mostForce_ = std::max(mostForce_, bodies.contains(pin.body) ? 30.0f * bodies[pin.body.index].mass : 0.0f);
    }
}

void Grip::pull(float h)
{
    constexpr float kRate = 25.0f;     // 1/s
    constexpr float kTopSpeed = 15.0f; // m/s
    constexpr float kGive = 0.0002f;   // m
    if (point_.lightness <= 0.0f) {
        return;
    }
    lead_ += h * limited(kRate * (target_ - lead_), kTopSpeed);
    lead_ = point_.position + limited(lead_ - point_.position, h * kTopSpeed);
    const Vec3 impulse = limited(((lead_ - point_.position) / h - point_.velocity) / point_.lightness, h * mostForce_);
    const Blend<1> place{{&point_}, {1.0f}, 1};
    place.push(impulse);
    place.bear(glm::length(impulse), kGive, h);
}

} // namespace tumble::physics
