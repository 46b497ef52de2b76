#include "physics/fluid/wet_layer.h"

namespace tumble::fluid {
namespace {

Twist yieldOf(const WetLayer& layer, const glm::dmat3& inverseInertia, Vec3 impulse, Vec3 angularImpulse)
{
    const Vec3 spin = inverseInertia * glm::dvec3(angularImpulse - glm::cross(layer.center, impulse));
    return {impulse / layer.mass - glm::cross(spin, layer.center), spin};
}

} // namespace

Twist WetLayer::yieldTo(Vec3 impulse, Vec3 angularImpulse) const
{
    return yieldOf(*this, glm::inverse(glm::dmat3(inertia)), impulse, angularImpulse);
}

float WetLayer::heavinessOf(float bodyMass, const Mat3& bodyInertia) const
{
    // The trace of the eighth power of body ÷ layer bounds its largest eigenvalue from above, within a quarter.
    constexpr int kPower = 8;
    const float scale = mass / bodyMass;
    const glm::dmat3 inverseInertia = glm::inverse(glm::dmat3(inertia));
    double trace = 0.0;
    for (int way = 0; way < 6; ++way) {
        Twist motion;
        const auto along = [&]() -> float& { return (way < 3 ? motion.linear : motion.angular)[way % 3]; };
        along() = 1.0f;
        for (int i = 0; i < kPower; ++i) {
            motion = yieldOf(*this, inverseInertia, mass * motion.linear, scale * (bodyInertia * motion.angular));
        }
        trace += along();
    }
    const double bound = std::sqrt(std::sqrt(std::sqrt(trace)));
    return bound > 0.0 ? 1.0f + share * scale / static_cast<float>(bound) : 1.0f;
}

} // namespace tumble::fluid
