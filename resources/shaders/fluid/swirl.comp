#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Spins up the eddies, and predicts afresh.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        particles[i].velocityAndMass.xyz += swirlOf(i);
        predicted[i] = vec4(predictedPosition(motionOf(particles[i])), 0.0);
    }
}
