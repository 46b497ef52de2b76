#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Pulls the free surface together.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    vec3 pull = vec3(0.0);
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            pull += pullBetween(i, others[k]);
        }
    }
    particles[i].velocityAndMass.xyz += tensionScale() * pull;
}
