#version 440
#extension GL_GOOGLE_include_directive : require

// VARIANT is 0 for the nearness of the fluid, and 1 for its thickness. One pass could give both, but only by blending full
// floats, which GPUs do many times more slowly than they blend halves or test depth.

#include "frame.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 screen;
layout(location = 2) flat in vec3 ball;

#if VARIANT == 1
layout(binding = 5) uniform sampler2D depths;

layout(location = 0) out vec4 pixel; // thickness in radii, and that of froth
#endif

void main()
{
    float rise = 1.0 - dot(place, place);
    if (rise < 0.0) {
        discard;
    }
    // It is wider than a particle, to close the gaps, but no deeper, so that it stays behind a thin wall.
    float nearness = nearnessOf(ball.x - 0.9 * ball.y * sqrt(rise));
#if VARIANT == 0
    gl_FragDepth = toDepthBuffer(nearness);
#else
    if (nearness < fromDepthBuffer(textureLod(depths, 0.5 + 0.5 * screen.xy / screen.z, 0.0).r)) {
        discard;
    }
    // Over the disc this sums to the particle's cube of fluid: 8 ÷ (π × 1.7² ÷ 2).
    float thickness = 1.762 * rise;
    pixel = vec4(thickness, thickness * ball.z, 0.0, 0.0);
#endif
}
