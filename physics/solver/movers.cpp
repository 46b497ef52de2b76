#include "physics/solver/movers.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// The smaller of two changes where they agree, else none: a blow is not a trend.
Vec3 trend(Vec3 a, Vec3 b)
{
    return glm::max(glm::min(a, b), 0.0f) + glm::min(glm::max(a, b), 0.0f);
}

} // namespace

void Movers::clear()
{
    bodies_.assign(1, kNoIndex);
}

std::uint32_t Movers::add(std::uint32_t body)
{
    bodies_.push_back(body);
    return static_cast<std::uint32_t>(bodies_.size() - 1);
}

void Movers::allocate()
{
    const std::size_t padded = blocks() * kLanes;
    growTo(motions_, padded);
    growTo(movers_, padded);
    std::fill_n(motions_.data() + size(), padded - size(), Motion{});
    std::fill_n(movers_.data() + size(), padded - size(), Mover{});
    growTo(weights_, size());
}

void Movers::begin(std::uint32_t slot, const Body& body, Vec3 gravity, float h)
{
    Mover& mover = movers_[slot];
    Motion& motion = motions_[slot];
    mover.rotation = body.rotation;
    const Weight& weight = weights_[slot] = {body.inverseMassAlongAxes(), body.worldInverseInertia(body.rotation)};
    mover.kick = {h * weight.inverseMass * body.force + h * gravity * glm::sign(weight.inverseMass),
                  h * (weight.inverseInertia * body.torque)};
    const bool dynamic = body.inverseMass > 0.0f;
    const auto keep = [&](float damping) { return dynamic && damping > 0.0f ? std::exp(-damping * h) : 1.0f; };
    mover.linearKeep = keep(body.settings.linearDamping);
    mover.angularKeep = keep(body.settings.angularDamping);
    mover.precesses = body.precesses() ? 1.0f : 0.0f;
    mover.oblateness = body.oblateness;
    mover.lopsidedness = dynamic && !glm::any(body.settings.lockRotation) ? body.lopsidedness : 0.0f;
    mover.weighedAt = Vec3(0.0f);
    mover.jointTurn = h * body.heldTurning;
    const Vec3 linear = dynamic ? mover.kick.linear + h * body.reaction : Vec3(0.0f);
    const Vec3 angular = dynamic ? mover.kick.angular + h * body.angularReaction : Vec3(0.0f);
    const Vec3 velocity = body.velocity - 0.5f * linear;
    const Vec3 spin = body.spin - 0.5f * angular;
    motion = {velocity, spin};
    mover.unheld = {velocity, spin};
    mover.before = {velocity - linear, spin - angular};
    mover.lastChange = {linear, angular};
}

void Movers::reweigh(std::uint32_t slot, const Body& body, float h)
{
    Mover& mover = movers_[slot];
    const Motion& motion = motions_[slot];
    Mat3& inverseInertia = weights_[slot].inverseInertia;
    const glm::dvec3 heldImpulse =
        glm::inverse(glm::dmat3(inverseInertia)) * glm::dvec3(motion.spin - mover.unheld.angular);
    inverseInertia = body.worldInverseInertia(mover.rotation);
    mover.unheld.angular = motion.spin - inverseInertia * Vec3(heldImpulse);
    if (!body.torqueFollows) {
        mover.kick.angular = h * (inverseInertia * body.torque);
    }
    mover.weighedAt = motion.turned;
}

bool Movers::finish(std::uint32_t slot, Body& body, float h) const
{
    const Mover& mover = movers_[slot];
    const Motion& motion = motions_[slot];
    const Vec3 shift = body.carry + motion.moved;
    const Vec3 center = body.center + shift;
    const Rates change{trend(motion.velocity - mover.before.linear, mover.lastChange.linear),
                       trend(motion.spin - mover.before.angular, mover.lastChange.angular)};
    const Quat& q = mover.rotation;
    if (!isFinite(center + motion.velocity + motion.spin + change.linear + change.angular + motion.turned +
                  Vec3(q.x, q.y, q.z))) {
        return false;
    }
    body.carry = shift - (center - body.center);
    body.center = center;
    body.moved = motion.moved;
    body.turned = motion.turned;
    body.startRotation = std::exchange(body.rotation, mover.rotation);
    body.velocity = motion.velocity + 0.5f * change.linear;
    body.spin = motion.spin + 0.5f * change.angular;
    body.reaction = (change.linear - mover.kick.linear) / h;
    body.angularReaction = (change.angular - mover.kick.angular) / h;
    body.heldTurning = (motion.spin - mover.unheld.angular + mover.jointTurn) / h;
    body.force = Vec3(0.0f);
    body.torque = Vec3(0.0f);
    body.torqueFollows = false;
    return true;
}

} // namespace tumble::physics
