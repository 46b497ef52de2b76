#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Lists the particles of each cell, in the order of their arrival.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        uint slot = cellStarts[cellKey(cellOf(particles[i].positionAndRadius.xyz))] + scratch[2u * i];
        scratch[2u * slot + 1u] = i;
    }
}
