#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

layout(binding = 5) uniform sampler2D mask; // 1 on selected instances, 0.5 on hovered ones, otherwise 0

layout(location = 0) in vec2 place;

layout(location = 0) out vec4 pixel;

// Whether the place is selected, and whether it is hovered.
vec2 covered(vec2 offset)
{
    float mark = textureLod(mask, place + frame.pixelRatio * offset / frame.pixels, 0.0).r;
    return vec2(mark > 0.75, mark > 0.25 && mark < 0.75);
}

void main()
{
    vec2 here = covered(vec2(0.0));
    if (here.x > 0.0) {
        discard;
    }
    vec2 near = covered(vec2(3, 0)) + covered(vec2(-3, 0)) + covered(vec2(0, 3)) + covered(vec2(0, -3)) +
                covered(vec2(2, 2)) + covered(vec2(-2, 2)) + covered(vec2(2, -2)) + covered(vec2(-2, -2));
    vec2 strength = min(vec2(0.45, 0.3) * near, vec2(1.0, 0.9 - 0.9 * here.y));
    pixel = mix(vec4(strength.y), vec4(1.0, 0.68, 0.19, 1.0), strength.x);
}
