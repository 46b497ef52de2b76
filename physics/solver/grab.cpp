#include "physics/solver/grab.h"

#include "physics/solver/movers.h"
#include "physics/world_settings.h"

#include <algorithm>

namespace tumble::physics {

Grab::Change Grab::changeOf(const Body& real, const Held& held, float h) const
{
    constexpr float kMostAcceleration = 300.0f; // m/s²
    constexpr float kSpinDamping = 15.0f;       // 1/s, or it would swing from the cursor for ever
    const Vec3 arm = held.rotation * (localPoint - real.localCenter);

    glm::dmat3 lightness(1e-6 * real.inverseMass); // keeps it invertible under axis locks
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 unit = Mat3(1.0f)[axis];
        lightness[axis] += held.inverseMass * unit + glm::cross(held.inverseInertia * glm::cross(arm, unit), arm);
    }
    const Vec3 error = (held.center + arm - target) * Vec3(glm::not_(real.settings.lockPosition));
    const Vec3 velocity = held.velocity + glm::cross(held.spin, arm);
    const float damping = h * kGrabFrequency * (2.0f + h * kGrabFrequency);
    const Vec3 change = -(damping * velocity + h * kGrabFrequency * kGrabFrequency * error) / (1.0f + damping);
    Vec3 impulse = glm::inverse(lightness) * glm::dvec3(change);
    const float most = real.mass * kMostAcceleration * h;
    if (const float size = glm::length(impulse); size > most) {
        // Softened, it points toward the target. Merely shortened, it would turn with the body, and pump up a whirl.
        const double softness = glm::length(change) * (1.0 / most - 1.0 / size);
        for (int axis = 0; axis < 3; ++axis) {
            // Along a lock it still steadies the body, which would else tip and wedge itself against a floor.
            lightness[axis][axis] += real.settings.lockPosition[axis] ? 0.0 : softness;
        }
        impulse = glm::inverse(lightness) * glm::dvec3(change);
    }
    impulse *= most / std::max(glm::length(impulse), most);
    return {held.inverseMass * impulse,
            held.inverseInertia * glm::cross(arm, impulse) - std::min(kSpinDamping * h, 1.0f) * held.spin};
}

void Grab::pull(Movers& movers, std::uint32_t slot, const Body& real, float h) const
{
    const Weight& weight = movers.weight(slot);
    const Motion& motion = movers.motion(slot);
    const Change change = changeOf(real,
                                   {real.center + motion.moved, movers[slot].rotation, motion.velocity, motion.spin,
                                    weight.inverseMass, weight.inverseInertia},
                                   h);
    movers.push(slot, change.velocity, change.spin);
}

} // namespace tumble::physics
