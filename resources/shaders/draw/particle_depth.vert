#version 440
#extension GL_GOOGLE_include_directive : require

// VARIANT is 0 as the camera sees them, and 1 as the sun does, with an instance for each cascade.

#include "frame.glsl"
#include "particle.glsl"

layout(location = 0) out vec3 place; // on the unit disc, and from -1 to 1 across the cascade

void main()
{
    Drop drop = fetchDrop(gl_VertexIndex);
    place = vec3(drop.corner, 0.0);
#if VARIANT == 0
    gl_Position = facingCorner(drop, kSwelling);
#else
    vec3 corner = inSunAxes(drop.center) + vec3(kSwelling * drop.radius * drop.corner, 0.0);
    gl_Position = shadowClip(corner, gl_InstanceIndex, place.z);
#endif
}
