#include "physics/fluid/stick.h"

namespace tumble::fluid {
namespace {

constexpr float kResolvedGirth = 1.5f; // spacings from the spine
constexpr float kSleeve = 2.0f;        // the inertia of a thread's water, ÷ (density × spacing⁴ × length)
constexpr float kRollDrag = 0.25f;     // of a thread, × the ripple rate

} // namespace

Stick::Stick(const Body& body, const Settings& settings)
    : body_(body), spine_(spineOf(body.inverseInertia)),
      rippleRate_(std::sqrt(glm::length(settings.gravity) / settings.spacing))
{
    if (spine_) {
        const float spacing = settings.spacing;
        const float girth = body.reach * std::sqrt(1.0f - spine_.slenderness);
        const float thinness = std::max(1.0f - girth / (kResolvedGirth * spacing), 0.0f);
        const float sleeve = kSleeve * thinness * settings.density * spacing * spacing * spacing * spacing *
                             std::max(2.0f * body.reach, spacing);
        rollYield_ = glm::dot(spine_.axis, body.inverseInertia * spine_.axis);
        dragRate_ = kRollDrag * thinness * thinness * rippleRate_;
        ownShare_ = 1.0f / (1.0f + rollYield_ * sleeve);
    }
}

Mat3 Stick::inverseInertia() const
{
    // Taking the axis out on both sides leaves none of its rounding, which may be more than is put back.
    const Mat3 along = glm::outerProduct(spine_.axis, spine_.axis);
    const Mat3 across = Mat3(1.0f) - along;
    return across * body_.inverseInertia * across + ownShare_ * rollYield_ * along;
}

Vec3 Stick::spin() const
{
    // The water is not given the energy of a roll that the body brings with it.
    const float roll = glm::dot(body_.spin, spine_.axis);
    return spine_.withRollUnder(std::max(std::sqrt(ownShare_) * std::abs(roll), rippleRate_), body_.spin);
}

Load Stick::ownPart(Load load, float dt) const
{
    if (ownShare_ == 1.0f) {
        return load;
    }
    // The water takes its share of every other torque too. It also drags, which particles cannot at this size.
    const Vec3 axis = spine_.axis;
    const float drag = glm::dot(body_.spin, axis) / rollYield_ * std::min(dragRate_, 1.0f / dt);
    const float steady = load.wetMass > 0.0f ? glm::dot(body_.torque, axis) + drag : 0.0f;
    const auto own = [&](Vec3 whole, float weight) {
        const float twist = glm::dot(whole, axis);
        return glm::cross(axis, glm::cross(whole, axis)) +
               (ownShare_ * twist - (1.0f - ownShare_) * weight * steady) * axis;
    };
    load.angularImpulse = own(load.angularImpulse, dt);
    load.angularMoment = own(load.angularMoment, 0.5f * dt * dt);
    return load;
}

} // namespace tumble::fluid
