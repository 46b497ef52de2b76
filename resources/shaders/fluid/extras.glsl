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

#include "../../../physics/fluid/stages/extras.inl"
