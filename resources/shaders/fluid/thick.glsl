#include "extras.glsl"

// Between the search for neighbours and that for solids, three buffers are free. They hold the columns of a particle's
// viscous stress, each with one part of its velocity.

void putViscousStress(uint i, mat3 stress, vec3 velocity)
{
    predicted[i] = vec4(stress[0], velocity.x);
    wallPushes[i] = vec4(stress[1], velocity.y);
    nearSolids[i] = floatBitsToInt(vec4(stress[2], velocity.z));
}

mat3x4 viscousStressAt(uint i)
{
    return mat3x4(predicted[i], wallPushes[i], intBitsToFloat(nearSolids[i]));
}
