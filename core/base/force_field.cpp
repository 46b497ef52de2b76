#include "core/base/force_field.h"

namespace tumble {
namespace force {
namespace {

using glm::abs, glm::clamp, glm::cross, glm::dot, glm::floor, glm::ivec3, glm::length, glm::max, glm::mix;

#include "core/base/force_field_laws.inl"

} // namespace
} // namespace force

FieldEffect effectOf(std::span<const ForceField> fields, Vec3 position, Vec3 velocity, float ahead,
                     std::uint32_t spared)
{
    FieldEffect effect{Vec3(0.0f), Vec3(0.0f), false};
    for (const ForceField& field : fields) {
        if (spared == force::kNoCarrier || field.carrier != spared) {
            effect = force::withField(effect, field, position, velocity, ahead);
        }
    }
    return effect;
}

double potentialOf(const ForceField& field, Vec3 position)
{
    if (field.type != force::kAttractorField || !force::isInRegion(field, position - field.position)) {
        return 0.0;
    }
    const double away = glm::distance(position, field.position);
    const double core = field.radius;
    return -field.strength * (away < core ? (1.5 - 0.5 * away * away / (core * core)) / core : 1.0 / away);
}

float strongestPull(const ForceField& field, const Aabb& box)
{
    const float away = glm::distance(field.position, glm::clamp(field.position, box.min, box.max));
    if (away > field.reach) {
        return 0.0f;
    }
    const float beyond = std::max(away, field.radius);
    const float strength = std::abs(field.strength);
    switch (field.type) {
    case force::kAttractorField: return strength / (beyond * beyond);
    case force::kVortexField: return strength * (field.grip + strength / field.radius) * field.radius / beyond;
    case force::kExplosionField: return strength * field.radius * field.radius / (beyond * beyond);
    default: return 0.0f;
    }
}

} // namespace tumble
