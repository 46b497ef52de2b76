#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

// Pushes each particle by the pressures around it, collides it with the solids, and predicts the next substep.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    vec4 own = pressed[i];
    uint list = listStart(i);
    vec3 push = vec3(0.0);
    for (uint k = 1u, found = neighbours[list]; k <= found; ++k) {
        vec4 other = pressed[neighbours[list + kListStride * k]];
        vec3 offset = own.xyz - other.xyz;
        float t = closeness(dot(offset, offset));
        push += (own.w + other.w) * t * t * t * offset;
    }
    Particle particle = particles[i];
    Motion next = moved(motionOf(particle), kSlopeScale / constants.spacing * push, wallPushes[i].xyz, nearSolids[i]);
    particles[i] = Particle(vec4(next.position, particle.positionAndRadius.w),
                            vec4(next.velocity, particle.velocityAndMass.w));
    predicted[i] = vec4(predictedPosition(next), 0.0);
}
