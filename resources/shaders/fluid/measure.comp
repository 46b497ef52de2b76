#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// An integer that sorts as the float does.
int ordered(float value)
{
    int bits = floatBitsToInt(value);
    return bits < 0 ? bits ^ 0x7FFFFFFF : bits;
}

// Counts the particles, and finds the greatest of -position, position and squared speed. Each thread takes many, to spare
// the atomics.
void main()
{
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    float squaredSpeed = 0.0;
    int live = 0;
    for (uint i = gl_GlobalInvocationID.x; i < constants.particleCount; i += gl_NumWorkGroups.x * kGroupSize) {
        Motion motion = motionOf(particles[i]);
        if (particles[i].positionAndRadius.w > 0.0) {
            ++live;
            low = min(low, motion.position);
            high = max(high, motion.position);
            // Rounded as on the CPU, which measures a restored state.
            precise vec3 squares = motion.velocity * motion.velocity;
            precise float sum = squares.x + squares.y + squares.z;
            squaredSpeed = max(squaredSpeed, sum);
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        atomicMax(tallies[axis], ordered(-low[axis]));
        atomicMax(tallies[3 + axis], ordered(high[axis]));
    }
    atomicMax(tallies[6], ordered(squaredSpeed));
    atomicAdd(tallies[kLiveTally], live);
}
