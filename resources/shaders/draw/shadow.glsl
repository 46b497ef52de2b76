#ifndef ROUGH_SHADOWS
#define ROUGH_SHADOWS 0
#endif

layout(binding = 1) uniform sampler2DShadow shadowMap;

// From 0 in shadow to 1 in the sun.
float sunlit(vec3 position, vec3 normal)
{
    vec3 lit = inSunAxes(position);
    vec4 cascade = frame.cascades[3];
    for (int i = 2; i >= 0; --i) {
        vec2 away = abs(lit.xy - frame.cascades[i].xy) * frame.cascades[i].z;
        cascade = max(away.x, away.y) < 0.97 ? frame.cascades[i] : cascade;
    }
    float texel = 2.0 / (cascade.z * frame.shadowSide);
#if FINE && !ROUGH_SHADOWS
    const int taps = 16;
    const int twins = 2; // a texel apart, so that the checker of a fluid's shadow cancels
    float radius = clamp(frame.softness, 1.5 * texel, 3.0 * texel);
#else
    const int taps = 3;
    const int twins = 1;
    float radius = 0.9 * texel;
#endif
    // Looking up from a little way off the surface, and along its slope, keeps it from shadowing itself.
    vec3 facing = inSunAxes(normal);
    lit += (texel + 0.3 * radius) * facing + vec3(0.0, 0.0, 0.7 * texel);
    vec2 slope = -facing.xy / max(facing.z, 0.2);
    vec2 place = (lit.xy - cascade.xy) * cascade.z;
    float inside = clamp(50.0 * (0.99 - max(abs(place.x), abs(place.y))), 0.0, 1.0);
    if (inside == 0.0 || facing.z <= 0.0) {
        return 1.0;
    }
    vec3 scale = vec3(0.5 * cascade.z / frame.cascadeCount, 0.5 * cascade.z, frame.sunDepth.x * (1.0 - frame.depthFloor));
    vec3 middle = vec3((0.5 * place.x + 0.5 + cascade.w) / frame.cascadeCount, 0.5 * place.y + 0.5,
                       toDepthBuffer(lit.z * frame.sunDepth.x + frame.sunDepth.y));
    float sum = 0.0;
    for (int i = 0; i < taps; ++i) { // Vogel's spiral
        float turn = float(i / twins);
        vec2 offset = radius * sqrt((turn + 0.5) / float(taps / twins)) * vec2(cos(2.4 * turn), sin(2.4 * turn));
        offset[(i / twins) & 1] += texel * (float(i % twins) - 0.5 * float(twins - 1));
        vec3 tap = middle + scale * vec3(offset, dot(slope, offset));
        sum += textureLod(shadowMap, vec3(tap.xy, max(tap.z, frame.depthFloor)), 0.0);
    }
    return mix(1.0, sum / float(taps), inside);
}
