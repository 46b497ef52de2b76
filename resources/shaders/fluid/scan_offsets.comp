#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

shared uint offset;

// Adds to each block of cells the particles of all the blocks before it.
void main()
{
    uint lane = gl_LocalInvocationID.x;
    if (lane == 0u) {
        offset = 0u;
        troubledCount = 0u;
        cellStarts[constants.cellMask + 1u] = constants.particleCount;
    }
    barrier();
    uint share = 0u;
    for (uint block = lane; block < gl_WorkGroupID.x; block += kGroupSize) {
        share += cellStarts[constants.cellMask + 2u + block];
    }
    atomicAdd(offset, share);
    barrier();
    for (uint k = 0u; k < 4u; ++k) {
        cellStarts[4u * gl_GlobalInvocationID.x + k] += offset;
    }
}
