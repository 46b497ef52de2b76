#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

shared uint sums[kGroupSize];

// Sums the counts within each block of 1,024 cells, and clears them for the next sort.
void main()
{
    uint lane = gl_LocalInvocationID.x;
    uint first = 4u * gl_GlobalInvocationID.x;
    uvec4 own = uvec4(counts[first], counts[first + 1u], counts[first + 2u], counts[first + 3u]);
    uint ownTotal = own.x + own.y + own.z + own.w;
    uint total = ownTotal;
    for (uint reach = 1u; reach < kGroupSize; reach *= 2u) {
        sums[lane] = total;
        barrier();
        total += lane >= reach ? sums[lane - reach] : 0u;
        barrier();
    }
    uint start = total - ownTotal;
    for (uint k = 0u; k < 4u; ++k) {
        cellStarts[first + k] = start;
        counts[first + k] = 0u;
        start += own[k];
    }
    if (lane == kGroupSize - 1u) {
        cellStarts[constants.cellMask + 2u + gl_WorkGroupID.x] = total;
    }
}
