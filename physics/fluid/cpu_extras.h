#pragma once

#include "physics/fluid/cpu_stages.h"
#include "physics/fluid/neighbour_sums.h"

namespace tumble::fluid::stages {

using glm::outerProduct, glm::transpose;

/// As CpuStages, for vorticity, surface tension, thick liquid and sand.
struct CpuExtras {
    const Constants& constants;
    const NeighbourGroup* groups;
    const Vec4* pressed;
    const Particle* particles;
    const Vec4* vectors;
    const std::array<Vec4, 2>* stresses;
    const std::array<Vec4, 2>* keptStresses;

    uint neighbourAt(uint i, int k) const
    {
        const NeighbourGroup& group = groups[i / kGroupSize];
        const uint j = k < group.longest ? group.at(k, i % kGroupSize) : i;
        return j < constants.particleCount ? j : i;
    }

    vec4 pressedAt(uint i) const { return pressed[i]; }
    vec3 velocityAt(uint i) const { return particles[i].velocity; }
    vec4 vectorAt(uint i) const { return vectors[i]; }
    Stress keptStressAt(uint i) const { return {keptStresses[i][0], keptStresses[i][1]}; }
    Stress stressAt(uint i) const { return {stresses[i][0], stresses[i][1]}; }

#include "physics/fluid/stages/turning.inl"

#include "physics/fluid/stages/extras.inl"
};

} // namespace tumble::fluid::stages
