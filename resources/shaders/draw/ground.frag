#version 440
#extension GL_GOOGLE_include_directive : require

#define MATT
#include "lighting.glsl"
#include "material.glsl"
#include "plane.glsl"

layout(location = 2) in vec3 ray;
layout(location = 4) flat in vec4 paint;  // and whether it is selected
layout(location = 5) flat in vec4 finish; // metalness, roughness, normal scale, glow
layout(location = 6) in vec3 start;

layout(location = 0) out vec4 pixel;

// A checker from -1 to 1, averaged over the pixel so that it fades instead of shimmering.
float tiles(vec2 place, vec2 span)
{
    vec2 wave = abs(fract(0.5 * (place - 0.5 * span)) - 0.5) - abs(fract(0.5 * (place + 0.5 * span)) - 0.5);
    wave *= 2.0 / span;
    return wave.x * wave.y;
}

void main()
{
    float depth = planeDepth();
    vec2 place = localStart.xz + depth * localRay.xz;
    vec2 span = max(fwidth(place), 1e-9);
    vec3 position = start + depth * ray;
    Surface s = Surface(position, worldNormal, -normalize(ray), paint.rgb, finish.x, finish.y, openness(),
                        sunlit(position, worldNormal), finish.w * paint.rgb);
#if TEXTURED
    applyMaps(s, place, finish.z);
#else
    s.albedo *= 1.0 + 0.06 * tiles(place / frame.tileSide, max(span / frame.tileSide, 1e-3));
#endif
    Shading light = shade(s);
    // Brighter and a little warmer. Mixing the outline's orange into grey would make brown.
    vec3 color = (light.diffuse + light.specular) * (1.0 + paint.a * vec3(0.11, 0.065, 0.025));
    float clear = clearness(depth);
    pixel = toScreen(mix(frame.horizon, color, clear));
#if OVERLAID
    vec4 grid = gridColor(place, span) * clear;
    pixel = pixel * (1.0 - grid.a) + grid;
#endif
}
