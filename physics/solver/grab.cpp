#include "physics/solver/grab.h"

#include <algorithm>

namespace tumble::physics {

void Grab::pull(Movers& movers, std::uint32_t slot, const Body& held, float h) const
{
    constexpr float kFrequency = 2.0f * kPi * 4.0f; // rad/s
    constexpr float kMostAcceleration = 300.0f;     // m/s²
    constexpr float kSpinDamping = 15.0f;           // 1/s, or it would swing from the cursor for ever
    const Weight& weight = movers.weight(slot);
    const Motion& motion = movers.motion(slot);
    const Vec3 arm = movers[slot].rotation * (localPoint - held.localCenter);

    glm::dmat3 lightness(1e-6 * held.inverseMass); // keeps it invertible under axis locks
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 unit = Mat3(1.0f)[axis];
        lightness[axis] += weight.inverseMass * unit + glm::cross(weight.inverseInertia * glm::cross(arm, unit), arm);
    }
    const Vec3 error = (held.center + motion.moved + arm - target) * Vec3(glm::not_(held.settings.lockPosition));
    const Vec3 velocity = motion.velocity + glm::cross(motion.spin, arm);
    const float damping = h * kFrequency * (2.0f + h * kFrequency);
    const Vec3 change = -(damping * velocity + h * kFrequency * kFrequency * error) / (1.0f + damping);
    Vec3 impulse = glm::inverse(lightness) * glm::dvec3(change);
    const float most = held.mass * kMostAcceleration * h;
    impulse *= most / std::max(glm::length(impulse), most);
    movers.push(slot, weight.inverseMass * impulse,
                weight.inverseInertia * glm::cross(arm, impulse) - std::min(kSpinDamping * h, 1.0f) * motion.spin);
}

} // namespace tumble::physics
