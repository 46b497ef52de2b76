#include "color.glsl"
#include "frame.glsl"

layout(binding = 1) uniform sampler2DShadow shadowMap;

// From 0 in shadow to 1 in the sun.
float sunlit(vec3 position, vec3 normal)
{
    // Looking up from a little way off the surface keeps it from shadowing itself.
    vec3 lifted = position + frame.shadowTexel * (2.0 * normal + frame.toSun);
    vec3 clip = (frame.toShadow * vec4(lifted, 1.0)).xyz;
    float inside = min(12.0 * (1.0 - max(abs(clip.x), abs(clip.y))), 1.0);
    if (inside <= 0.0 || frame.shadowTexel == 0.0 || dot(normal, frame.toSun) <= 0.0) {
        return 1.0;
    }
    vec3 place = min(0.5 * clip + 0.5, 1.0);
    vec2 apart = vec2(0.7, 0.3) / vec2(textureSize(shadowMap, 0));
    float lit = textureLod(shadowMap, place + vec3(apart.x, apart.y, 0.0), 0.0) +
                textureLod(shadowMap, place + vec3(-apart.y, apart.x, 0.0), 0.0) +
                textureLod(shadowMap, place + vec3(-apart.x, -apart.y, 0.0), 0.0) +
                textureLod(shadowMap, place + vec3(apart.y, -apart.x, 0.0), 0.0);
    return mix(1.0, 0.25 * lit, inside);
}

// Light from the sky and the ground, and Lambert and Blinn-Phong terms for the sun.
vec3 shade(vec3 albedo, vec3 normal, vec3 toEye, float sun, float gloss)
{
    vec3 surroundings = mix(vec3(0.17, 0.16, 0.15), vec3(0.29, 0.33, 0.41), 0.5 + 0.5 * normal.y);
    // A little light from the viewer's side tells the faces of a shaded box apart.
    vec3 fill = frame.ambient * (surroundings + 0.12 * max(dot(normal, toEye), 0.0));
    float facing = max(dot(normal, frame.toSun), 0.0);
    float mirror = max(dot(normal, normalize(toEye + frame.toSun)), 0.0);
    for (int i = 0; i < 6; ++i) {
        mirror *= mirror;
    }
    return albedo * fill + frame.sunlight * sun * facing * (0.8 * albedo + gloss * mirror);
}
