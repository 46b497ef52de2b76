#version 440
#extension GL_GOOGLE_include_directive : require

#include "substep.glsl"

shared uint troubledHere;
shared uint troubledBefore;

// Lists the solids near each sorted particle, and predicts. Lists the troubled particles too, in no fixed order.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (gl_LocalInvocationID.x == 0u) {
        troubledHere = 0u;
    }
    barrier();
    bool troubled = false;
    if (i < constants.particleCount) {
        Motion particle = motionOf(particles[i]);
        nearSolids[i] = findNearSolids(particle);
        predicted[i] = vec4(predictedPosition(particle), 0.0);
        troubled = isTroubled(i);
    }
    uint place = troubled ? atomicAdd(troubledHere, 1u) : 0u;
    barrier();
    if (gl_LocalInvocationID.x == 0u && troubledHere > 0u) {
        troubledBefore = atomicAdd(troubledCount, troubledHere);
    }
    barrier();
    if (troubled) {
        cellStarts[troubledBefore + place] = i;
    }
}
