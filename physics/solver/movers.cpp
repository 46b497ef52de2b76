#include "physics/solver/movers.h"

#include "physics/solver/precession.h"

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
    growTo(motions_, size());
    growTo(movers_, size());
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
    mover.precesses = body.precesses();
    mover.oblateness = body.oblateness;
    mover.lopsidedness = dynamic && !glm::any(body.settings.lockRotation) ? body.lopsidedness : 0.0f;
    mover.weighedAt = Vec3(0.0f);
    mover.jointTurn = Vec3(0.0f);
    mover.lastChange =
        dynamic ? Rates{mover.kick.linear + h * body.reaction, mover.kick.angular + h * body.angularReaction} : Rates{};
    motion = {body.velocity - 0.5f * mover.lastChange.linear, body.spin - 0.5f * mover.lastChange.angular};
    mover.unheld = {motion.velocity, motion.spin};
    mover.before = {motion.velocity - mover.lastChange.linear, motion.spin - mover.lastChange.angular};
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
    mover.kick.angular = h * (inverseInertia * body.torque);
    mover.weighedAt = motion.turned;
}

void Movers::kick(std::size_t begin, std::size_t end, const Bodies& bodies, float h)
{
    for (std::size_t first = begin; first < end; first += 4) {
        const std::size_t count = std::min<std::size_t>(4, end - first);
        Precession precession;
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Mover& mover = movers_[first + lane];
            if (const Vec3 spin = motions_[first + lane].spin; mover.precesses) {
                // Precession is taken halfway through the other torques, or a gyroscope would droop.
                const Vec3 halfway = 0.5f * (spin - mover.unheld.angular + mover.kick.angular + mover.jointTurn);
                precession.add(lane, bodies[bodies_[first + lane]], mover.rotation, spin + halfway, mover.oblateness);
            }
        }
        const FourVectors changes = precession.changes(h);
        for (std::size_t lane = 0; lane < count; ++lane) {
            Mover& mover = movers_[first + lane];
            Motion& motion = motions_[first + lane];
            // Contacts keep their directions through a step, so their warm start is one sum per body.
            const Rates held{motion.velocity - mover.unheld.linear, motion.spin - mover.unheld.angular};
            mover.lastChange = {motion.velocity - mover.before.linear, motion.spin - mover.before.angular};
            mover.before = {motion.velocity, motion.spin};
            mover.jointTurn = Vec3(0.0f);
            const Vec3 spin = mover.precesses ? motion.spin + changes.get(lane) : motion.spin;
            mover.unheld = {mover.linearKeep * motion.velocity + 0.5f * (1.0f + mover.linearKeep) * mover.kick.linear,
                            mover.angularKeep * spin + 0.5f * (1.0f + mover.angularKeep) * mover.kick.angular};
            motion.velocity = mover.unheld.linear + held.linear;
            motion.spin = mover.unheld.angular + held.angular;
        }
    }
}

void Movers::drift(std::uint32_t slot, float h)
{
    Motion& motion = motions_[slot];
    motion.moved += h * motion.velocity;
    motion.turned += h * motion.spin;
    movers_[slot].rotation = turnedBy(movers_[slot].rotation, h * motion.spin);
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
    body.force = Vec3(0.0f);
    body.torque = Vec3(0.0f);
    return true;
}

} // namespace tumble::physics
