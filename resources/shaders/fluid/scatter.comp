#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Lists the particles of each cell, in the order of their arrival.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (isSorted(i)) {
        uint slot = cellStarts[cellKey(cellOf(particles[i].positionAndRadius.xyz))] + uint(nearSolids[i].x);
        nearSolids[slot].y = int(i);
    }
}
