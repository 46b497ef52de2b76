#pragma once

#include "physics/fluid/neighbour_sums.h"

#include <bitset>

namespace tumble::fluid {

// The pressure and move stages in SIMD, to the same bits as CpuStages. They serve the particles in open water and those
// that are near only primitive shapes with no body, and return which those were. The caller does the others.

using LaneSet = std::bitset<kGroupSize>;

/// A full group. Each pointer is to its first particle's entry.
struct WideGroup {
    const stages::Constants& constants;
    std::span<const stages::PackedSolid> solids;
    const glm::ivec4* nearSolids;
    Particle* particles;
    Vec4* predicted;
    Vec4* pressed;
    Vec4* wallPushes;
};

/// Writes `pressed` and `wallPushes`, as `pressAgainstWalls` gives them.
LaneSet pressGroup(const WideGroup& group, const GroupSums& density, const Lanes& squaredSlopes);

/// Writes `particles` and `predicted`, as `moved` gives them. It serves no particle while there is a force field.
LaneSet moveGroup(const WideGroup& group, const GroupSums& pushes);

} // namespace tumble::fluid
