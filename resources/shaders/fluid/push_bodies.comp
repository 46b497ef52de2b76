#version 440
#extension GL_GOOGLE_include_directive : require

#define SOLID_ACCESS
#include "common.glsl"

// Gives each body the substep's tallies, and clears them.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < uint(constants.bodyCount)) {
        bodies[i] = pushedBody(int(i));
        for (int k = 0; k < kTalliesPerBody; ++k) {
            tallies[bodyTallies(int(i)) + k] = 0;
        }
    }
}
