#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Measures each particle's density at the predicted positions, and from it the pressure.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    vec3 position = predicted[i].xyz;
    uint list = listStart(i);
    vec3 gradient = vec3(0.0);
    float weight = 1.0;
    float slopes = 0.0;
    for (uint k = 1u, found = neighbours[list]; k <= found; ++k) {
        vec3 offset = position - predicted[neighbours[list + kListStride * k]].xyz;
        float squared = dot(offset, offset);
        float t = closeness(squared);
        float cubed = t * t * t;
        weight += cubed * t * (5.0 - 4.0 * t);
        slopes += cubed * cubed * squared;
        gradient += cubed * offset;
    }
    float toSlope = -kSlopeScale / constants.spacing;
    Density walls = wallDensity(position, nearSolids[i]);
    float pressure = pressureOf(Density(toSlope * gradient, kKernelScale * weight), toSlope * toSlope * slopes, walls);
    pressed[i] = vec4(position, pressure);
    wallPushes[i] = vec4(-pressure * walls.gradient, 0.0);
}
