#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 pixel;

void main()
{
    pixel = toScreen(skyColor(normalize(ray).y));
}
