#version 440
#extension GL_GOOGLE_include_directive : require

#include "thick.glsl"

// Finds the viscous stress in a thick liquid.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    mat3 gradient = mat3(0.0);
    mat3 spread = mat3(0.0);
    vec4 slopes = vec4(0.0);
    for (int k = 0; k < kMaxNeighbours && neighbourAt(i, k) != i; ++k) {
        uint j = neighbourAt(i, k);
        vec3 slope = slopeBetween(i, j);
        gradient += outerProduct(velocityAt(j) - velocityAt(i), slope);
        spread += outerProduct(pressed[j].xyz - pressed[i].xyz, slope);
        slopes += vec4(slope, dot(slope, slope));
    }
    putViscousStress(i, viscousStressOf(gradient, spread, slopes.w + dot(slopes.xyz, slopes.xyz)), velocityAt(i));
}
