#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Lists the solids near each sorted particle, and predicts.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        Motion particle = motionOf(particles[i]);
        nearSolids[i] = findNearSolids(particle);
        predicted[i] = vec4(predictedPosition(particle), 0.0);
    }
}
