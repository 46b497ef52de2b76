#include "physics/shapes/round.h"

#include <algorithm>

namespace tumble::physics {
namespace {

Vec3 radial(Vec3 direction)
{
    return normalizeOr({direction.x, 0.0f, direction.z}, {1.0f, 0.0f, 0.0f});
}

/// A regular polygon in a flat end's rim, with a corner at the rim's farthest point along the direction.
void addRim(Feature& feature, Vec3 direction, float radius, float y)
{
    // On an end that lies flat the farthest point is noise, and corners that follow it would never let it rest.
    const bool flat = direction.x * direction.x + direction.z * direction.z < 1e-6f;
    Vec3 spoke = radius * (flat ? Vec3(1.0f, 0.0f, 0.0f) : radial(direction));
    constexpr int kCorners = 12;
    constexpr float kCos = std::numbers::sqrt3_v<float> / 2.0f;
    constexpr float kSin = 0.5f;
    for (int i = 0; i < kCorners; ++i) {
        feature.add({spoke.x, y, spoke.z});
        spoke = {kCos * spoke.x + kSin * spoke.z, 0.0f, kCos * spoke.z - kSin * spoke.x};
    }
    feature.normal = {0.0f, y > 0.0f ? 1.0f : -1.0f, 0.0f};
}

} // namespace

Vec3 Round::support(Vec3 direction) const
{
    const Vec3 d = direction * stretch;
    const Vec3 end(0.0f, d.y > 0.0f ? halfLength : -halfLength, 0.0f);
    if (profile == Profile::Capsule) {
        return stretch * (end + radius * normalizeOr(d, {1.0f, 0.0f, 0.0f}));
    }
    if (profile == Profile::Cylinder) {
        return stretch * (end + radius * radial(d));
    }
    const Vec3 tip(0.0f, halfLength, 0.0f);
    const Vec3 rim = radius * radial(d) - tip;
    return stretch * (glm::dot(tip, d) > glm::dot(rim, d) ? tip : rim);
}

Feature Round::feature(Vec3 direction) const
{
    const Vec3 d = glm::normalize(direction * stretch);
    const Vec3 top(0.0f, halfLength, 0.0f);
    const Vec3 side = radial(d);
    Feature result;
    if (profile == Profile::Capsule) {
        result.add(radius * d + top);
        if (halfLength > 0.0f) {
            result.add(radius * d - top);
        }
    } else if (profile == Profile::Cylinder && std::abs(d.y) > glm::dot(d, side)) {
        addRim(result, d, radius, d.y > 0.0f ? halfLength : -halfLength);
    } else if (profile == Profile::Cylinder) {
        result.add(radius * side + top);
        result.add(radius * side - top);
    } else if (-d.y > glm::dot(d, glm::normalize(2.0f * halfLength * side + Vec3(0.0f, radius, 0.0f)))) {
        addRim(result, d, radius, -halfLength);
    } else {
        result.add(top);
        result.add(radius * side - top);
    }
    for (int i = 0; i < result.count; ++i) {
        result.points[i] = stretch * result.points[i];
    }
    if (result.count > 2) {
        const Vec3 normal = glm::normalize(glm::cross(stretch[2], stretch[0]));
        result.normal = glm::dot(normal, stretch[1]) * result.normal.y > 0.0f ? normal : -normal;
    }
    return result;
}

float Round::innerRadius() const
{
    const Mat3 rows = glm::transpose(glm::inverse(stretch));
    const Vec3 scale = 1.0f / Vec3(glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2]));
    const float across = radius * std::min(scale.x, scale.z);
    const float along = (profile == Profile::Capsule ? radius + halfLength : halfLength) * scale.y;
    if (profile == Profile::Cone) {
        return 2.0f * across * along / (across + std::sqrt(across * across + 4.0f * along * along));
    }
    return std::min(across, along);
}

} // namespace tumble::physics
