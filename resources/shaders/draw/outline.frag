#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"

layout(binding = 2) uniform sampler2D mask; // the depth of the selected instances

layout(location = 0) out vec4 pixel;

float covered(vec2 offset)
{
    return float(textureLod(mask, (gl_FragCoord.xy + frame.pixelRatio * offset) / frame.pixels, 0.0).r < 1.0);
}

void main()
{
    if (covered(vec2(0.0)) > 0.0) {
        discard;
    }
    float near = covered(vec2(3, 0)) + covered(vec2(-3, 0)) + covered(vec2(0, 3)) + covered(vec2(0, -3)) +
                 covered(vec2(2, 2)) + covered(vec2(-2, 2)) + covered(vec2(2, -2)) + covered(vec2(-2, -2));
    pixel = toScreen(kSelection) * min(0.45 * near, 1.0);
}
