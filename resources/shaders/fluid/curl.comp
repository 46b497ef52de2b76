#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Measures how each particle turns.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    vec3 curl = vec3(0.0);
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            curl += curlBetween(i, others[k]);
        }
    }
    extras[i] = vec4(curl, length(curl));
}
