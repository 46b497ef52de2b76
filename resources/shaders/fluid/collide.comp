#version 440
#extension GL_GOOGLE_include_directive : require

#include "substep.glsl"

// Moves each particle that is near a solid or under force fields, by the push that move.comp left in its prediction.
void main()
{
    if (gl_GlobalInvocationID.x >= troubledCount) {
        return;
    }
    uint i = cellStarts[gl_GlobalInvocationID.x];
    Particle particle = particles[i];
    vec3 wallPush = isInOpenWater(i) ? vec3(0.0) : wallPushes[i].xyz;
    Motion next = damped(i, moved(motionOf(particle), predicted[i].xyz, wallPush, nearSolids[i]));
    putMotion(i, particle, next, predictedPosition(next));
}
