#version 440
#extension GL_GOOGLE_include_directive : require

#include "lighting.glsl"
#include "plane.glsl"

layout(binding = 2) uniform sampler2D picture;

layout(location = 2) in vec3 ray;
layout(location = 4) flat in vec3 paint;
layout(location = 5) flat in vec3 options;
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

    vec3 albedo = paint;
    if (options.y > 0.5) {
        albedo *= 1.0 + 0.07 * tiles(place / frame.tileSide, max(span / frame.tileSide, 1e-3));
    } else {
        albedo *= toLinear(texture(picture, place).rgb);
    }
    vec3 direction = normalize(ray);
    vec3 color = shade(albedo, worldNormal, -direction, sunlit(start + depth * ray, worldNormal), 0.04);
    // Brighter and a little warmer. Mixing the outline's orange into grey would make brown.
    color *= 1.0 + options.x * vec3(0.17, 0.1, 0.04);

    float clear = clearness(depth);
    vec4 grid = gridColor(place, span) * clear * options.z;
    pixel = toScreen(mix(kHorizon, color, clear)) * (1.0 - grid.a) + grid;
}
