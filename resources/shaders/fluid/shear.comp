#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Pushes each particle by the stresses around it.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        particles[i].velocityAndMass.xyz += shearPushOf(i);
    }
}
