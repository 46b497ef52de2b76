#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

layout(location = 0) out vec3 ray;

void main()
{
    vec2 corner = screenCorner(gl_VertexIndex);
    ray = rayThrough(corner);
    gl_Position = vec4(corner, 0.0, 1.0);
}
