#pragma once

#include "core/base/math.h"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace tumble::physics {

// Four floats at once, for loops too short to repay a choice of instruction set. Every processor has such registers.
using Four [[gnu::vector_size(16)]] = float;
using FourFlags [[gnu::vector_size(16)]] = int;

inline Four lesser(Four a, Four b)
{
    return a < b ? a : b;
}

inline Four greater(Four a, Four b)
{
    return a > b ? a : b;
}

inline float leastOf(Four values)
{
    const Four pairs = lesser(values, Four{values[2], values[3], values[0], values[1]});
    return std::min(pairs[0], pairs[1]);
}

/// One bit for each lane.
inline unsigned bitsOf(FourFlags flags)
{
#ifdef __SSE__
    return __builtin_ia32_movmskps(std::bit_cast<Four>(flags));
#else
    return (flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8);
#endif
}

inline bool anyOf(FourFlags flags)
{
    return bitsOf(flags) != 0;
}

struct FourVectors {
    Four x, y, z;

    Four dot(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    Vec3 get(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }

    /// Lane 0 fills the others too, so that a block that is not full only repeats itself.
    void set(std::size_t lane, Vec3 v)
    {
        if (lane == 0) {
            *this = {Four{} + v.x, Four{} + v.y, Four{} + v.z};
        }
        x[lane] = v.x;
        y[lane] = v.y;
        z[lane] = v.z;
    }
};

/// The first index with the greatest score. `scores(block)` gives those from 4 × block on.
template <class Scores>
int indexOfGreatest(std::size_t blocks, const Scores& scores)
{
    Four best = Four{} - kInfinity;
    FourFlags bestAt{};
    FourFlags at{0, 1, 2, 3};
    for (std::size_t block = 0; block < blocks; ++block, at += 4) {
        const Four score = scores(block);
        bestAt = score > best ? at : bestAt;
        best = score > best ? score : best;
    }
    bestAt = best == -leastOf(-best) ? bestAt : at;
    return std::min(std::min(bestAt[0], bestAt[1]), std::min(bestAt[2], bestAt[3]));
}

} // namespace tumble::physics
