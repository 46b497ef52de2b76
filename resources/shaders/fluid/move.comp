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
    vec3 push = vec3(0.0);
    uvec4 others = uvec4(i + 1u);
    for (uint quad = 0u; quad < kQuads && others.w != i; ++quad) {
        others = quadAt(i, quad);
        for (int k = 0; k < 4; ++k) {
            vec4 other = pressed[others[k]];
            vec3 offset = own.xyz - other.xyz;
            float t = closeness(dot(offset, offset));
            push += (own.w + other.w) * t * t * t * offset;
        }
    }
    Particle particle = particles[i];
    Motion next = moved(motionOf(particle), kSlopeScale / constants.spacing * push, wallPushes[i].xyz, nearSolids[i]);
    if (constants.zoneCount > 0 && particle.positionAndRadius.w > 0.0 &&
        passZones(particle.positionAndRadius.xyz, next.position, owners[i])) {
        particle.positionAndRadius.w = 0.0;
    }
    particles[i] = Particle(vec4(next.position, particle.positionAndRadius.w),
                            vec4(next.velocity, particle.velocityAndMass.w));
    predicted[i] = vec4(predictedPosition(next), 0.0);
}
