#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Spins up the eddies, and predicts afresh.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    vec3 uphill = vec3(0.0);
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            uphill += uphillBetween(i, others[k]);
        }
    }
    particles[i].velocityAndMass.xyz += swirlOf(extras[i], uphill);
    predicted[i] = vec4(predictedPosition(motionOf(particles[i])), 0.0);
}
