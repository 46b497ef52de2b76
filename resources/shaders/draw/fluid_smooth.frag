#version 440
#extension GL_GOOGLE_include_directive : require

// Truong and Yuksel's narrow-range filter (2018), along one line. VARIANT is 0 and 1 for the axes, 2 and 3 for the
// diagonals, and 4 and 5 for the axes again with short steps, which removes the ripples that long ones leave.

#include "frame.glsl"

layout(binding = 5) uniform sampler2D fluid;
#if VARIANT == 0
layout(binding = 6) uniform sampler2D front;
#endif

layout(location = 0) in vec2 place;

layout(location = 0) out vec4 pixel;

// The first filter joins the two pictures of fluid_splat.frag. What has no thickness is hidden.
vec4 fluidAt(vec2 spot)
{
    vec4 found = textureLod(fluid, spot, 0.0);
#if VARIANT == 0
    found.a = found.r > 0.0 ? fromDepthBuffer(textureLod(front, spot, 0.0).r) : 0.0;
#endif
    return found;
}

void main()
{
    vec4 here = fluidAt(place);
    if (here.a == 0.0) {
        discard;
    }
    const int taps = VARIANT < 4 ? 6 : 3;
    const vec2 way = VARIANT == 2 ? vec2(1.0) : VARIANT == 3 ? vec2(1.0, -1.0) : vec2(1 - (VARIANT & 1), VARIANT & 1);
    const float radii = VARIANT < 2 ? 0.65 : VARIANT < 4 ? 0.35 : 0.25; // from tap to tap
    float depth = depthOf(here.a);
    vec2 size = vec2(textureSize(fluid, 0));
    float pixels = radii * frame.particleRadius * 0.5 * size.y / (frame.slopeY * spanAt(depth));
    vec2 pace = way * max(round(pixels), 1.0) / size;
    float range = 5.0 * frame.particleRadius;

    vec3 sum = vec3(here.rg, 0.0);
    vec2 weights = vec2(1.0);
    vec2 last = vec2(0.0); // the range follows a slope
    for (int i = 1; i <= taps; ++i) {
        vec4 a = fluidAt(place + float(i) * pace);
        vec4 b = fluidAt(place - float(i) * pace);
        float weight = exp(-2.0 * float(i * i) / float(taps * taps));
        vec2 beyond = vec2(depthOf(a.a), depthOf(b.a)) - depth;
        vec2 inRange = step(abs(beyond - last), vec2(range));
        // What is much nearer is another surface. Its opposite goes too, or the mean would lean. What is much farther
        // rounds the edge.
        float kept = any(lessThan(beyond, last - range)) ? 0.0 : weight;
        last = mix(last, clamp(beyond, last - range, last + range), inRange);
        vec2 taken = mix(-last.yx * inRange.yx + 0.6 * frame.particleRadius, last, inRange);
        sum += vec3(weight * (a.rg + b.rg), kept * (taken.x + taken.y));
        weights += 2.0 * vec2(weight, kept);
    }
    pixel = vec4(sum.xy / weights.x, here.b + (VARIANT == 0 ? here.r : 0.0), nearnessOf(depth + sum.z / weights.y));
}
