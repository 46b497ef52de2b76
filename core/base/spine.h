#pragma once

#include "core/base/math.h"

namespace tumble {

/// The length of a slender body. A stick turns about it hundreds of times more easily than end over end, so a torque
/// that keeps its direction for a moment while the stick tumbles would spin it wildly.
struct Spine {
    Vec3 axis{0.0f};
    float slenderness = 0.0f; // 1 - its inertia about the axis ÷ that across it

    explicit operator bool() const { return slenderness > 0.0f; }

    /// A spin or a turn, with its part about the axis cut down to `most`.
    Vec3 withRollUnder(float most, Vec3 turning) const
    {
        const float roll = glm::dot(turning, axis);
        return turning + (std::clamp(roll, -most, most) - roll) * axis;
    }
};

/// None for a body that is stout, or that can turn about one axis alone, as on a hinge.
inline Spine spineOf(const Mat3& inverseInertia)
{
    constexpr float kLeastRatio = 4.0f;
    constexpr float kMostRatio = 1e6f; // past which the rest is rounding
    const float total = inverseInertia[0].x + inverseInertia[1].y + inverseInertia[2].z;
    if (!(total > 0.0f)) {
        return {};
    }
    // Each column of a high power lies along the axis.
    Mat3 power = inverseInertia / total;
    for (int i = 0; i < 4; ++i) {
        power *= power;
    }
    const Vec3 axis = glm::normalize(power[largestAxisOf({power[0].x, power[1].y, power[2].z})]);
    const float along = glm::dot(axis, inverseInertia * axis);
    const float across = 0.5f * (total - along);
    return along > kLeastRatio * across && along < kMostRatio * across ? Spine{axis, 1.0f - across / along} : Spine{};
}

} // namespace tumble
