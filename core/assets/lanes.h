#pragma once

#include "core/base/math.h"

namespace tumble::assets {

inline constexpr std::size_t kLanes = 4;

/// Four floats fit the vector registers that every 64-bit processor has, so this needs no choice at run time.
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

inline Lanes lanesOf(float value)
{
    return Lanes{value, value, value, value};
}

inline Lanes least(Lanes a, Lanes b)
{
    return a < b ? a : b;
}

inline Lanes greatest(Lanes a, Lanes b)
{
    return a > b ? a : b;
}

inline Lanes roots(Lanes squares)
{
    Lanes result{};
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        result[lane] = std::sqrt(squares[lane]);
    }
    return result;
}

/// std::atan2 to within 1e-5, by formula 4.4.47 of Abramowitz and Stegun.
inline Lanes angles(Lanes y, Lanes x)
{
    const Lanes across = greatest(y, -y);
    const Lanes along = greatest(x, -x);
    const Lanes t = least(across, along) / greatest(greatest(across, along), lanesOf(1e-37f));
    const Lanes s = t * t;
    Lanes angle = t * (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
    angle = across > along ? 0.5f * kPi - angle : angle;
    angle = x < 0.0f ? kPi - angle : angle;
    return y < 0.0f ? -angle : angle;
}

/// A vector in each lane.
struct LaneVectors {
    Lanes x{}, y{}, z{};

    static LaneVectors all(Vec3 vector) { return {lanesOf(vector.x), lanesOf(vector.y), lanesOf(vector.z)}; }

    LaneVectors operator-(const LaneVectors& other) const { return {x - other.x, y - other.y, z - other.z}; }
    LaneVectors operator*(Lanes factor) const { return {x * factor, y * factor, z * factor}; }
    Lanes dot(const LaneVectors& other) const { return x * other.x + y * other.y + z * other.z; }
    LaneVectors cross(const LaneVectors& other) const
    {
        return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
    }

    Vec3 at(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }

    void set(std::size_t lane, Vec3 vector)
    {
        x[lane] = vector.x;
        y[lane] = vector.y;
        z[lane] = vector.z;
    }

    template <class Mask>
    void take(Mask where, const LaneVectors& other)
    {
        *this = {where ? other.x : x, where ? other.y : y, where ? other.z : z};
    }
};

} // namespace tumble::assets
