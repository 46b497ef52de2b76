#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"
#include "plane.glsl"

layout(location = 0) out vec4 pixel;

void main()
{
    float depth = planeDepth();
    vec2 place = localStart.xz + depth * localRay.xz;
    pixel = gridColor(place, max(fwidth(place), 1e-9)) * clearness(depth);
}
