#pragma once

#include "physics/fluid/cpu_stages.h"
#include "physics/fluid/stress_sums.h"

namespace tumble::fluid::stages {

using glm::transpose;

/// As CpuStages, for vorticity and surface tension.
struct CpuExtras {
    const Constants& constants;
    const NeighbourGroup* groups;
    const Vec4* pressed;
    const Particle* particles;
    const Vec4* vectors;

    vec4 pressedAt(uint i) const { return pressed[i]; }
    vec3 velocityAt(uint i) const { return particles[i].velocity; }
    vec4 vectorAt(uint i) const { return vectors[i]; }

#include "physics/fluid/stages/extras.inl"

    template <vec3 (CpuExtras::*Between)(uint, uint)>
    vec3 sumAround(uint i)
    {
        const NeighbourGroup& group = groups[i / kGroupSize];
        vec3 sum(0.0f);
        for (int k = 0; k < group.longest; ++k) {
            const uint j = group.at(k, i % kGroupSize);
            if (j == i || j >= constants.particleCount) {
                break;
            }
            sum += (this->*Between)(i, j);
        }
        return sum;
    }

    vec4 curlOf(uint i)
    {
        const vec3 curl = sumAround<&CpuExtras::curlBetween>(i);
        return {curl, length(curl)};
    }

    vec3 swirlOf(uint i) { return swirlOf(vectorAt(i), sumAround<&CpuExtras::uphillBetween>(i)); }
    vec3 tensionPullOf(uint i) { return tensionScale() * sumAround<&CpuExtras::pullBetween>(i); }
};

/// As CpuStages, for thick liquid, sand and loosening.
struct CpuStresses {
    const Constants& constants;

#include "physics/fluid/stages/stresses.inl"

    Flow flowOf(const FlowSums& sums, std::size_t lane)
    {
        return {{sums.gradient[0].vector(lane), sums.gradient[1].vector(lane), sums.gradient[2].vector(lane)},
                symmetricOf(sums.squares.vector(lane), sums.products.vector(lane)),
                sums.squares.w[lane],
                sums.products.w[lane]};
    }

    Jam jamOf(const JamSums& sums, std::size_t lane)
    {
        return {symmetricOf(sums.squares.vector(lane), sums.products.vector(lane)), sums.slope.vector(lane)};
    }
};

} // namespace tumble::fluid::stages
