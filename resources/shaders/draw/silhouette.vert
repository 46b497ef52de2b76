#version 440
#extension GL_GOOGLE_include_directive : require

// Meshes with no shading. VARIANT is 0 as the camera sees them and 1 as the sun does; 2 and 3 are those with holes.

#include "frame.glsl"
#include "instance.glsl"

layout(location = 0) out vec4 place; // uv, cutoff, and from -1 to 1 across the cascade
layout(location = 1) flat out float mark;

void main()
{
    vec3 corner = placed(instanceRows());
    place = vec4(0.0);
    mark = entry.y;
#if (VARIANT & 1) != 0
    gl_Position = shadowClip(inSunAxes(corner), int(entry.y), place.w);
#else
    gl_Position = frame.viewProjection * vec4(corner, 1.0);
#endif
#if VARIANT >= 2
    place.xyz = vec3(uv, threeBytes(instanceTexel(3).w).y);
#endif
}
