#version 440
#extension GL_GOOGLE_include_directive : require

#include "search.glsl"

vec3 smoothingOf(uint i, uint quads, Motion own)
{
    vec4 sum = vec4(0.0);
    for (uint quad = 0u; quad < quads; ++quad) {
        uvec4 others = quadAt(i, quad);
        for (int k = 0; k < 4; ++k) {
            vec3 offset = own.position - pressed[others[k]].xyz;
            float squared = dot(offset, offset);
            float perLength = inversesqrt(max(squared, 1e-20));
            float closing = perLength * dot(wallPushes[others[k]].xyz - own.velocity, offset);
            float t = others[k] == i ? 0.0 : closeness(squared);
            float smoothing = min(constants.smoothing + constants.eddySmoothing * abs(closing), kMostSmoothing);
            sum += min(smoothing * t * t * t, kMostPairSmoothing) * vec4(closing * perLength * offset, 0.5);
        }
    }
    // It must not overshoot, however crowded they are.
    return sum.xyz / max(sum.w, 1.0);
}

// Lists the neighbours of each sorted particle, and smooths their velocities for as long as the lists will last.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    uint quads = listNeighbours(i);
    if (i >= constants.particleCount) {
        return;
    }
    Particle particle = Particle(pressed[i], wallPushes[i]);
    particle.velocityAndMass.xyz += smoothingOf(i, quads, motionOf(particle));
    particles[i] = particle;
    owners[i] = uint(nearSolids[i].x);
    if (constants.shearModulus > 0.0) {
        extras[2u * i] = extras[spareHalf(i, 0u)];
        extras[2u * i + 1u] = extras[spareHalf(i, 1u)];
    }
}
