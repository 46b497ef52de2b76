#version 440
#extension GL_GOOGLE_include_directive : require

#include "substep.glsl"

// Measures each particle's density at the predicted positions, and from it the pressure in open water.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    vec3 position = predicted[i].xyz;
    vec3 gradient = vec3(0.0);
    float weight = 1.0;
    float slopes = 0.0;
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            vec3 offset = position - predicted[others[k]].xyz;
            float squared = dot(offset, offset);
            float t = others[k] == i ? 0.0 : closeness(squared);
            float cubed = t * t * t;
            weight += cubed * t * (5.0 - 4.0 * t);
            slopes += cubed * cubed * squared;
            gradient += cubed * offset;
        }
    }
    float toSlope = -kSlopeScale / constants.spacing;
    Density fluid = Density(toSlope * gradient, kKernelScale * weight);
    slopes *= toSlope * toSlope;
    if (isInOpenWater(i)) {
        putPressure(i, position, pressureOf(fluid, slopes, densityOf(vec4(0.0))), fluid, vec4(0.0));
    } else {
        wallPushes[i] = vec4(fluid.gradient, fluid.value);
        pressed[i] = vec4(position, slopes);
    }
}
