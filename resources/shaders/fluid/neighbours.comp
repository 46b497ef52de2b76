#version 440
#extension GL_GOOGLE_include_directive : require

#include "common.glsl"

void putQuad(uint i, uint quad, uvec4 indices)
{
    for (uint word = 0u; word < 3u; ++word) {
        neighbours[quadStart(i, quad) + word * kListStride] = indices[word] | indices.w >> 8u * word << 24;
    }
}

// Returns the number of quads that hold a neighbour.
uint listNeighbours(uint i, vec3 position)
{
    float limit = kSupport * constants.spacing * kSupport * constants.spacing;
    uint cells = constants.cellMask + 1u;
    ivec3 cell = cellOf(position);
    uvec4 latest = uvec4(i);
    uint found = 0u;
    for (int row = 0; row < 9; ++row) {
        uint key = cellKey(cell + ivec3(-1, row % 3 - 1, row / 3 - 1));
        // A row that passes the end of the table goes on at its start.
        uint end = key + 3u > cells ? constants.particleCount + cellStarts[key + 3u - cells] : cellStarts[key + 3u];
        for (uint slot = cellStarts[key]; slot < end; ++slot) {
            uint j = min(slot, slot - constants.particleCount);
            vec3 offset = position - pressed[j].xyz;
            if (dot(offset, offset) < limit && j != i && found < uint(kMaxNeighbours)) {
                latest = uvec4(latest.yzw, j);
                if (++found % 4u == 0u) {
                    putQuad(i, found / 4u - 1u, latest);
                }
            }
        }
    }
    if (found < uint(kMaxNeighbours)) {
        for (uint filled = found % 4u; filled < 4u; ++filled) {
            latest = uvec4(latest.yzw, i);
        }
        putQuad(i, found / 4u, latest);
    }
    return (found + 3u) / 4u;
}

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
    if (i >= constants.particleCount) {
        return;
    }
    Particle particle = Particle(pressed[i], wallPushes[i]);
    uint quads = listNeighbours(i, particle.positionAndRadius.xyz);
    particle.velocityAndMass.xyz += viscosity(i, quads, motionOf(particle));
    particles[i] = particle;
    owners[i] = uint(nearSolids[i].x);
    if (constants.shearModulus > 0.0) {
        extras[4u * i] = extras[4u * i + 2u];
        extras[4u * i + 1u] = extras[4u * i + 3u];
    }
}
