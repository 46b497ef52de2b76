#pragma once

#include "core/base/math.h"

#include <cstdint>

namespace tumble::physics {

/// Of the spring that `World::grab` pulls with, rad/s.
inline constexpr float kGrabFrequency = 2.0f * kPi * 4.0f;

enum class CombineRule : std::uint8_t { Min, Max, Average, Multiply };

struct WorldSettings {
    Vec3 gravity{0.0f, -9.81f, 0.0f}; // m/s²
    int substeps = 4;                 // the least; hard islands take more
    bool sleep = true;
    float maxSpeed = 500.0f; // m/s
    CombineRule restitutionCombine = CombineRule::Min;

    bool operator==(const WorldSettings&) const = default;
};

} // namespace tumble::physics
