#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 row0;
layout(location = 2) in vec4 row1;
layout(location = 3) in vec4 row2;
layout(location = 4) in vec4 flags;

void main()
{
    gl_Position = frame.viewProjection * vec4(vec4(position, 1.0) * mat3x4(row0, row1, row2), 1.0);
    // The mask's depth says which outline is wanted, and the selection's wins.
    gl_Position.z = (flags.z > 0.5 ? -0.5 : 0.5) * gl_Position.w;
}
