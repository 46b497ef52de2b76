#version 440
#extension GL_GOOGLE_include_directive : require

#include "substep.glsl"

// Finishes the pressure of each particle near a solid, from the sums that pressure.comp left in its place.
void main()
{
    if (gl_GlobalInvocationID.x >= troubledCount) {
        return;
    }
    uint i = cellStarts[gl_GlobalInvocationID.x];
    if (isInOpenWater(i)) {
        return;
    }
    vec4 positionAndSlopes = pressed[i];
    vec3 position = positionAndSlopes.xyz;
    Density fluid = densityOf(wallPushes[i]);
    Walls walls = wallsAround(position, nearSolids[i]);
    vec4 wallPush = pressAgainstWalls(Motion(position, particles[i].velocityAndMass.xyz), fluid, positionAndSlopes.w, walls);
    wallPushes[i] = wallPush;
    putPressure(i, position, wallPush.w, fluid, walls.total);
}
