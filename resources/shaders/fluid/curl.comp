#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Measures how each particle turns.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        extras[i] = curlOf(i);
    }
}
