#version 440
#extension GL_GOOGLE_include_directive : require

#include "search.glsl"

vec3 viscosity(uint i, uint quads, Motion own)
{
    vec4 sum = vec4(0.0);
    for (uint quad = 0u; quad < quads; ++quad) {
        uvec4 others = quadAt(i, quad);
        for (int k = 0; k < 4; ++k) {
            vec3 offset = own.position - pressed[others[k]].xyz;
            vec3 relative = wallPushes[others[k]].xyz - own.velocity;
            float t = others[k] == i ? 0.0 : closeness(dot(offset, offset));
            float smoothing = min(constants.smoothing + constants.eddySmoothing * length(relative), kMostSmoothing);
            sum += smoothing * t * t * t * vec4(relative, 1.0);
        }
    }
    // Never past the neighbours' mean, however crowded they are.
    return sum.xyz / max(sum.w, 0.5 / kSlopeScale);
}

// Lists the neighbours of each sorted particle, and applies viscosity for as long as the lists will last.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    uint quads = listNeighbours(i);
    if (i >= constants.particleCount) {
        return;
    }
    Particle particle = Particle(pressed[i], wallPushes[i]);
    particle.velocityAndMass.xyz += viscosity(i, quads, motionOf(particle));
    particles[i] = particle;
    owners[i] = uint(nearSolids[i].x);
    if (constants.shearModulus > 0.0) {
        extras[4u * i] = extras[4u * i + 2u];
        extras[4u * i + 1u] = extras[4u * i + 3u];
    }
}
