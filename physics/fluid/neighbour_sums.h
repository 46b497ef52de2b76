#pragma once

#include "physics/fluid/step_plan.h"

#include <array>
#include <bit>
#include <cstring>

namespace tumble::fluid {

// The CPU solver's loops over neighbours, in SIMD. Each lane is one particle that adds its neighbours in order, so
// the bits do not depend on the vector width.

inline constexpr std::size_t kGroupSize = 8;

/// The neighbours of eight consecutive particles. Shorter lists are filled up with a particle that is far away.
struct NeighbourGroup {
    static constexpr std::size_t kIndexBytes = 3;
    static_assert(std::endian::native == std::endian::little && kParticleLimit < 1 << 8 * kIndexBytes);

    std::array<std::uint8_t, stages::kMaxNeighbours * kGroupSize * kIndexBytes + 1> indices;
    std::uint8_t longest = 0;

    std::uint32_t at(int k, std::size_t lane) const
    {
        std::uint32_t index = 0;
        std::memcpy(&index, &indices[(k * kGroupSize + lane) * kIndexBytes], sizeof index);
        return index & 0xFFFFFF;
    }

    /// It spills into the next entry, so set them in order.
    void set(int k, std::size_t lane, std::uint32_t index)
    {
        std::memcpy(&indices[(k * kGroupSize + lane) * kIndexBytes], &index, sizeof index);
    }
};

using Lanes = std::array<float, kGroupSize>;

/// Four sums for each particle of a group.
struct GroupSums {
    Lanes x, y, z, w;

    Vec3 vector(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
};

/// Sorted positions by axis. Each array can be read for kSearchPadding floats past its last particle.
struct SearchArrays {
    static constexpr std::size_t kSearchPadding = 16;
    const float* x;
    const float* y;
    const float* z;
};

struct Run {
    std::uint32_t begin;
    std::uint32_t end;
};

/// Room for a full list and one vector's overshoot.
using FoundList = std::array<std::uint32_t, stages::kMaxNeighbours + SearchArrays::kSearchPadding>;

/// Lists the first particles of the runs that are within `radius` of particle `self`, and returns how many.
int findWithin(const SearchArrays& positions, std::uint32_t self, float radius, std::span<const Run> runs,
               FoundList& found);

/// The group starts at particle `first` of the arrays.
struct GroupInput {
    const NeighbourGroup& neighbours;
    std::size_t first;
    const stages::Constants& constants;
};

/// The density's gradient and value; and in `squaredSlopes`, the sum of each neighbour's squared gradient.
GroupSums sumDensity(const GroupInput& group, const Vec4* positions, Lanes& squaredSlopes);

/// How far pressure pushes each particle, in spacings. `pressed` holds positions and pressures.
GroupSums sumPush(const GroupInput& group, const Vec4* pressed);

/// The change of velocity that the solver's own viscosity makes while the lists last, and a thin liquid's. It acts
/// along the line between two particles (Monaghan and Gingold, 1983), so it has no torque.
GroupSums sumSmoothing(const GroupInput& group, const Vec4* positions, const Vec4* velocities);

/// Such as "AVX2".
std::string simdName();

} // namespace tumble::fluid
