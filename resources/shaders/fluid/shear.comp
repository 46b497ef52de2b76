#version 440
#extension GL_GOOGLE_include_directive : require

#include "stresses.glsl"

// Pushes each particle by the stresses around it.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    ActingStress own = actingStressAt(i);
    vec3 sum = vec3(0.0);
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            uint j = others[k];
            vec3 slope = slopeBetween(i, j);
            vec4 normal = own.normal + actingStressAt(j).normal;
            vec4 shear = own.shear + actingStressAt(j).shear;
            sum += symmetricOf(vec3(normal.xy, -normal.x - normal.y), shear.xyz) * slope +
                   cross(vec3(normal.zw, shear.w), slope);
        }
    }
    particles[i].velocityAndMass.xyz += constants.substep * sum;
}
