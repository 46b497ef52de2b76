#version 440
#extension GL_GOOGLE_include_directive : require

#include "substep.glsl"

// Sums the pressures around each particle. In open water, it also moves it and predicts the next substep.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    vec4 own = pressed[i];
    vec3 push = vec3(0.0);
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            vec4 other = pressed[others[k]];
            vec3 offset = own.xyz - other.xyz;
            float t = closeness(dot(offset, offset));
            push += (own.w + other.w) * t * t * t * offset;
        }
    }
    push *= kSlopeScale / constants.spacing;
    if (!isTroubled(i)) {
        Particle particle = particles[i];
        Motion next = damped(i, pushed(particle.positionAndRadius.xyz, fallenVelocity(motionOf(particle)), push));
        putMotion(i, particle, next, fallenPosition(next));
    } else {
        predicted[i] = vec4(push, 0.0);
    }
}
