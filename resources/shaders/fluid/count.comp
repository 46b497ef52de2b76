#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Counts the particles of each cell. The order in which they arrive differs from run to run; sort.comp mends that.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (isSorted(i)) {
        nearSolids[i].x = int(atomicAdd(counts[cellKey(cellOf(particles[i].positionAndRadius.xyz))], 1u));
    }
}
