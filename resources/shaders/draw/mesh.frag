#version 440
#extension GL_GOOGLE_include_directive : require

#define ROUGH_SHADOWS OVERLAID
#include "lighting.glsl"
#include "material.glsl"

layout(binding = 10) uniform sampler2D nearestGlass; // in alpha: glass that is nearer is left for later

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec4 surface;
layout(location = 3) in vec3 paint;
layout(location = 4) flat in vec4 finish;
layout(location = 5) flat in vec4 glow;
layout(location = 6) flat in vec3 options;
layout(location = 7) flat in vec4 bevelU;
layout(location = 8) flat in vec4 bevelV;

layout(location = 0) out vec4 pixel;

void main()
{
    bool outside = gl_FrontFacing != (options.y > 0.5);
#if OVERLAID
    if (outside != ((int(options.z) & 1) != 0)) {
        discard;
    }
#endif
    vec3 face = normalize(outside ? worldNormal : -worldNormal);
    vec2 side = clamp(surface.zw / max(fwidth(surface.zw), 1e-6), -1.0, 1.0);
    Surface s = Surface(worldPosition, face, toEyeFrom(worldPosition), paint * (0.86 + 0.14 * side.x * side.y),
                        finish.x, finish.y, 1.0, 1.0, glow.rgb);
#if FINE || OVERLAID
    // A bevel narrower than a pixel is drawn wider and flatter, so that it does not glitter.
    vec2 widths = vec2(bevelU.w, bevelV.w);
    vec2 blur = max(1.5 * fwidth(surface.xy) * widths, 1.0);
    vec2 edge = clamp(1.0 - (0.5 - abs(surface.xy - 0.5)) * widths / blur, 0.0, 1.0) * min(widths, 1.0) / blur;
    s.normal = normalize(face + mat2x3(bevelU.xyz, bevelV.xyz) * (edge * sign(surface.xy - 0.5)));
#endif
#if !OVERLAID
    s.open = openness();
#endif
    float alpha = applyMaps(s, surface.xy, finish.w);
#if MAPPED
    if (alpha < options.x) {
        discard;
    }
#endif
#if OVERLAID
    if (fromDepthBuffer(gl_FragCoord.z) > textureLod(nearestGlass, gl_FragCoord.xy / frame.pixels, 0.0).a) {
        discard;
    }
#endif
    s.sun = sunlit(worldPosition, face);
    Shading light = shade(s);
#if OVERLAID
    // Each of the two sides hides so much that together they have the opacity. A slanted ray crosses more of it.
    float slant = 1.0 - abs(dot(face, s.toEye));
    float rim = max(edge.x * blur.x, edge.y * blur.y);
    float body = 1.0 - (options.z > 1.5 ? 1.0 - finish.z : sqrt(1.0 - finish.z));
    float thick = max(0.6 * slant * slant * slant, 0.9 * rim);
    body = mix(body, 1.0, min(4.0 * finish.z, 1.0) * thick);
    light.diffuse *= 1.0 - min(1.2 * thick, 0.55);
    vec3 shine = light.specular * (outside ? 1.0 : 0.4);
    float cover = mix(body, 1.0, min(brightest(shine), 1.0));
    pixel = toScreen((body * light.diffuse + shine) / max(cover, 1e-4)) * cover * (glow.w > 0.5 ? alpha : 1.0);
#else
    pixel = toScreen(light.diffuse + light.specular);
#endif
}
