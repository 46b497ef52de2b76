#pragma once

#include "core/base/math.h"

#include <array>

namespace tumble::physics {

/// Fixed, whatever the processor's own width, so that every processor solves in the same order.
inline constexpr int kLanes = 8;

struct alignas(32) Lanes : std::array<float, kLanes> {};

struct LaneVectors {
    Lanes x, y, z;

    void set(int lane, Vec3 v)
    {
        x[lane] = v.x;
        y[lane] = v.y;
        z[lane] = v.z;
    }
    Vec3 get(int lane) const { return {x[lane], y[lane], z[lane]}; }
};

using LaneMatrices = std::array<LaneVectors, 3>; // by column

} // namespace tumble::physics
