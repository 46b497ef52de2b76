#include "common.glsl"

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
