#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

layout(binding = 5) uniform sampler2D depths;

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 screen;
layout(location = 2) flat in vec3 ball;

// Thickness in radii and that of froth, which add up, and nearness, of which the greatest is kept.
layout(location = 0) out vec4 pixel;

void main()
{
    float rise = 1.0 - dot(place, place);
    // It is wider than a particle, to close the gaps, but no deeper, so that it stays behind a thin wall.
    float nearness = nearnessOf(ball.x - 0.9 * ball.y * sqrt(max(rise, 0.0)));
    if (rise < 0.0 || nearness < fromDepthBuffer(textureLod(depths, 0.5 + 0.5 * screen.xy / screen.z, 0.0).r)) {
        discard;
    }
    // Over the disc this sums to the particle's cube of fluid: 8 ÷ (π × 1.7² ÷ 2).
    float thickness = 1.762 * rise;
    pixel = vec4(thickness, thickness * ball.z, 0.0, nearness);
}
