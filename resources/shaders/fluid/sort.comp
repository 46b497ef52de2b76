#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Moves each particle behind those of its cell that were before it, which makes the sort stable.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    Particle particle = particles[i];
    uint key = cellKey(cellOf(particle.positionAndRadius.xyz));
    uint slot = cellStarts[key];
    for (uint j = slot, end = cellStarts[key + 1u]; j < end; ++j) {
        slot += uint(scratch[2u * j + 1u] < i);
    }
    pressed[slot] = particle.positionAndRadius;
    wallPushes[slot] = particle.velocityAndMass;
    scratch[2u * slot] = owners[i];
}
