#version 440
#extension GL_GOOGLE_include_directive : require

#include "stresses.glsl"

// Finds the viscous stress in a thick liquid.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        putViscousStress(i, viscousStressOf(flowAround(i)), velocityAt(i));
    }
}
