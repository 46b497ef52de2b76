#version 440
#extension GL_GOOGLE_include_directive : require

#define SOLID_ACCESS
#include "common.glsl"

// Moves each solid and zone through the coming substep.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < uint(constants.solidCount + constants.zoneCount)) {
        solids[i] = carriedSolid(int(i));
    }
}
