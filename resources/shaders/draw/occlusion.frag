#version 440
#extension GL_GOOGLE_include_directive : require

// How much of the sky reaches each pixel, after McGuire, Mara and Luebke's "Scalable Ambient Obscurance" (2012).

#include "frame.glsl"

layout(binding = 5) uniform sampler2D depths;

layout(location = 0) in vec2 place;

layout(location = 0) out vec4 pixel; // the share, and the depth for the blur

vec3 seenAt(vec2 spot)
{
    vec2 size = vec2(textureSize(depths, 0));
    vec2 middle = (floor(spot * size) + 0.5) / size;
    return positionAt(middle, min(depthOf(fromDepthBuffer(textureLod(depths, middle, 0.0).r)), 1e4 * frame.focus));
}

// The shorter step is the one that stays on the surface.
vec3 along(vec3 here, vec2 pace)
{
    vec3 ahead = seenAt(place + pace) - here;
    vec3 behind = here - seenAt(place - pace);
    return dot(ahead, ahead) < dot(behind, behind) ? ahead : behind;
}

void main()
{
    const int taps = 12;
    vec3 here = seenAt(place);
    float depth = dot(here, frame.forward);
    vec2 texel = 1.0 / vec2(textureSize(depths, 0));
    vec3 normal = normalize(cross(along(here, vec2(texel.x, 0.0)) / frame.focus, along(here, vec2(0.0, texel.y)) / frame.focus));
    float radius = min(0.06 * frame.focus, frame.occlusionSlope * spanAt(depth));
    vec2 reach = 0.5 * radius / (spanAt(depth) * vec2(frame.slopeX, frame.slopeY));

    // Each pixel of a 4 × 4 block has its own spiral, and the blur averages them.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float turn = 6.2832 / 16.0 * float(cell.x + 4 * cell.y);
    float start = (float((7 * cell.x + 5 * cell.y * cell.y + 4 * cell.y) & 15) + 0.5) / 16.0;
    vec2 way = vec2(cos(turn), sin(turn));
    float hidden = 0.0;
    for (int i = 0; i < taps; ++i) {
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
        vec2 spot = place + way * reach * (float(i) + start) / float(taps);
        vec3 to = (seenAt(spot) - here) / radius;
        float squared = dot(to, to);
        float rise = max(dot(to, normal) * inversesqrt(squared + 1e-3) - 0.1, 0.0);
        hidden += spot == clamp(spot, 0.0, 1.0) ? rise * max(1.0 - 0.35 * squared, 0.0) : 0.0;
    }
    pixel = vec4(max(1.0 - 3.2 * hidden / float(taps), 0.1), depth / frame.focus, 0.0, 1.0);
}
