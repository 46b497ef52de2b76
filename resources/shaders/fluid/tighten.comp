#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Pulls the free surface together.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        particles[i].velocityAndMass.xyz += tensionPullOf(i);
    }
}
