#include "common.glsl"

uint neighbourAt(uint i, int k)
{
    return quadAt(i, uint(k) / 4u)[k % 4];
}

vec4 pressedAt(uint i)
{
    return pressed[i];
}

vec3 velocityAt(uint i)
{
    return particles[i].velocityAndMass.xyz;
}

vec4 vectorAt(uint i)
{
    return extras[i];
}

// Between sorts, the second half of a slot is free.
Stress stressAt(uint i)
{
    return Stress(extras[4u * i + 2u], extras[4u * i + 3u]);
}

Stress keptStressAt(uint i)
{
    return Stress(extras[4u * i], extras[4u * i + 1u]);
}

#include "../../../physics/fluid/stages/turning.inl"
#include "../../../physics/fluid/stages/extras.inl"
