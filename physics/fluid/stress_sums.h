#pragma once

#include "physics/fluid/neighbour_sums.h"

namespace tumble::fluid {

// The SIMD loops over neighbours that give stages/stresses.inl its sums, and that push by what it finds. `pressed`
// holds positions and pressures.

/// The parts of each particle's `Flow`.
struct FlowSums {
    std::array<GroupSums, 3> gradient;
    GroupSums squares;  // of the spread; and the slopes
    GroupSums products; // of the spread; and the pressure
};

FlowSums sumFlow(const GroupInput& group, const Vec4* pressed, const Vec4* velocities);

/// The parts of each particle's `Jam`.
struct JamSums {
    GroupSums squares;
    GroupSums products;
    GroupSums slope;
};

JamSums sumJam(const GroupInput& group, const Vec4* pressed);

/// The two halves of an `ActingStress`.
using ShearStress = std::array<Vec4, 2>;

/// The change of velocity in the substep.
GroupSums sumShear(const GroupInput& group, const Vec4* pressed, const ShearStress* stresses);

/// The columns of what `viscousStressOf` gives, each with one part of the particle's velocity.
using ViscousStress = std::array<Vec4, 3>;

/// The change of velocity while the lists last.
GroupSums sumThickening(const GroupInput& group, const Vec4* pressed, const ViscousStress* stresses);

} // namespace tumble::fluid
