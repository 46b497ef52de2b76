#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

uint listNeighbours(uint i, vec3 position)
{
    float limit = kSupport * constants.spacing * kSupport * constants.spacing;
    uint cells = constants.cellMask + 1u;
    ivec3 cell = cellOf(position);
    uint list = listStart(i);
    uint found = 0u;
    for (int row = 0; row < 9; ++row) {
        uint key = cellKey(cell + ivec3(-1, row % 3 - 1, row / 3 - 1));
        // A row that passes the end of the table goes on at its start.
        uint end = key + 3u > cells ? constants.particleCount + cellStarts[key + 3u - cells] : cellStarts[key + 3u];
        for (uint slot = cellStarts[key]; slot < end; ++slot) {
            uint j = min(slot, slot - constants.particleCount);
            vec3 offset = position - pressed[j].xyz;
            if (dot(offset, offset) < limit && j != i && found < uint(kMaxNeighbours)) {
                neighbours[list + kListStride * ++found] = j;
            }
        }
    }
    neighbours[list] = found;
    return found;
}

vec3 viscosity(uint i, uint found, Motion own)
{
    uint list = listStart(i);
    vec4 sum = vec4(0.0);
    for (uint k = 1u; k <= found; ++k) {
        uint j = neighbours[list + kListStride * k];
        vec3 offset = own.position - pressed[j].xyz;
        vec3 relative = wallPushes[j].xyz - own.velocity;
        float t = closeness(dot(offset, offset));
        float smoothing = min(constants.smoothing + constants.eddySmoothing * length(relative), kMostSmoothing);
        sum += smoothing * t * t * t * vec4(relative, 1.0);
    }
    // Never past the neighbours' mean, however crowded they are.
    return sum.xyz / max(sum.w, 0.5 / kSlopeScale);
}

// Lists what is near each sorted particle, applies viscosity for as long as the lists will last, and predicts.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    Particle particle = Particle(pressed[i], wallPushes[i]);
    uint found = listNeighbours(i, particle.positionAndRadius.xyz);
    particle.velocityAndMass.xyz += viscosity(i, found, motionOf(particle));
    particles[i] = particle;
    owners[i] = scratch[2u * i];
    nearSolids[i] = findNearSolids(motionOf(particle));
    predicted[i] = vec4(predictedPosition(motionOf(particle)), 0.0);
}
