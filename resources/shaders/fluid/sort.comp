#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Moves each particle behind those of its cell that were before it, which makes the sort stable.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (!isSorted(i)) {
        return;
    }
    Particle particle = particles[i];
    uint key = cellKey(cellOf(particle.positionAndRadius.xyz));
    uint slot = cellStarts[key];
    for (uint j = slot, end = cellStarts[key + 1u]; j < end; ++j) {
        slot += uint(uint(nearSolids[j].y) < i);
    }
    pressed[slot] = particle.positionAndRadius;
    wallPushes[slot] = particle.velocityAndMass;
    nearSolids[slot].x = int(owners[i]);
    if (constants.shearModulus > 0.0) {
        extras[spareHalf(slot, 0u)] = extras[2u * i];
        extras[spareHalf(slot, 1u)] = extras[2u * i + 1u];
    }
}
