#include "physics/fluid/wet_layer.h"

namespace tumble::fluid {

Twist WetLayer::yieldTo(Vec3 impulse, Vec3 angularImpulse) const
{
    const Vec3 spin = glm::inverse(glm::dmat3(inertia)) * glm::dvec3(angularImpulse - glm::cross(center, impulse));
    return {impulse / mass - glm::cross(spin, center), spin};
}

float WetLayer::heavinessOf(float bodyMass, const Mat3& bodyInertia) const
{
    // The trace of the eighth power of body ÷ layer bounds its largest eigenvalue from above, within a quarter.
    constexpr int kPower = 8;
    const float scale = mass / bodyMass;
    double trace = 0.0;
    for (int way = 0; way < 6; ++way) {
        Twist motion;
        const auto along = [&]() -> float& { return (way < 3 ? motion.linear : motion.angular)[way % 3]; };
        along() = 1.0f;
        for (int i = 0; i < kPower; ++i) {
            motion = yieldTo(mass * motion.linear, scale * (bodyInertia * motion.angular));
        }
        trace += along();
    }
    const double bound = std::sqrt(std::sqrt(std::sqrt(trace)));
    return bound > 0.0 ? 1.0f + share * scale / static_cast<float>(bound) : 1.0f;
}

} // namespace tumble::fluid
