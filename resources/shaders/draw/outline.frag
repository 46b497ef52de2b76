#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"

layout(binding = 2) uniform sampler2D mask; // 0.25 on selected instances, 0.75 on hovered ones, otherwise 1

layout(location = 0) out vec4 pixel;

// Whether the place is selected, and whether it is hovered.
vec2 covered(vec2 offset)
{
    float mark = textureLod(mask, (gl_FragCoord.xy + frame.pixelRatio * offset) / frame.pixels, 0.0).r;
    return vec2(mark < 0.5, mark > 0.5 && mark < 1.0);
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
    pixel = mix(vec4(strength.y), toScreen(kSelection), strength.x);
}
