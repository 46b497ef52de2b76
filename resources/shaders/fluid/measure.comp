#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// An integer that sorts as the float does.
int ordered(float value)
{
    int bits = floatBitsToInt(value);
    return bits < 0 ? bits ^ 0x7FFFFFFF : bits;
}

// Finds the greatest of -position, position and squared speed. Each thread takes many particles, to spare the atomics.
void main()
{
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    float squaredSpeed = 0.0;
    for (uint i = gl_GlobalInvocationID.x; i < constants.particleCount; i += gl_NumWorkGroups.x * kGroupSize) {
        Motion motion = motionOf(particles[i]);
        low = min(low, motion.position);
        high = max(high, motion.position);
        squaredSpeed = max(squaredSpeed, dot(motion.velocity, motion.velocity));
    }
    for (int axis = 0; axis < 3; ++axis) {
        atomicMax(extent[axis], ordered(-low[axis]));
        atomicMax(extent[3 + axis], ordered(high[axis]));
    }
    atomicMax(extent[6], ordered(squaredSpeed));
}
