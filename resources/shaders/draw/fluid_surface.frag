#version 440
#extension GL_GOOGLE_include_directive : require

#include "lighting.glsl"

layout(binding = 5) uniform sampler2D fluid; // smoothed thickness and froth, the thickness as it was, nearness
layout(binding = 6) uniform sampler2D behind;
layout(binding = 7) uniform sampler2D depths;

layout(location = 0) in vec2 place;

layout(location = 0) out vec4 pixel;

vec3 surfaceAt(vec2 spot)
{
    return positionAt(spot, depthOf(textureLod(fluid, spot, 0.0).a));
}

// The mean of the steps to both sides, or at an edge the one that stays on the surface. In particle radii.
vec3 along(vec2 middle, vec3 here, vec2 pace)
{
    vec3 ahead = (surfaceAt(middle + pace) - here) / frame.particleRadius;
    vec3 back = (here - surfaceAt(middle - pace)) / frame.particleRadius;
    float ratio = dot(ahead, ahead) / dot(back, back);
    return ratio < 0.2 ? ahead : ratio > 5.0 ? back : 0.5 * (ahead + back);
}

void main()
{
    vec2 size = vec2(textureSize(fluid, 0));
    vec2 middle = (floor(place * size) + 0.5) / size;
    vec4 water = textureLod(fluid, middle, 0.0);
    if (water.a == 0.0) {
        discard;
    }
    vec3 here = positionAt(middle, depthOf(water.a));
    vec3 toEye = toEyeFrom(here);
    vec3 normal = normalize(cross(normalize(along(middle, here, vec2(1.0 / size.x, 0.0))),
                                  normalize(along(middle, here, vec2(0.0, 1.0 / size.y)))) + 1e-3 * toEye);
    // For an eye under water, the nearest particles are no surface.
    float dry = isOrthographic() ? 1.0 : smoothstep(2.0, 5.0, depthOf(water.a) / frame.particleRadius);
    normal = dry > 0.0 ? normalize(mix(toEye, normal, dry)) : toEye;
    float thickness = water.r * frame.particleRadius;

    // What is behind moves as far as the bent ray strays on its way through, but what stands in front must not.
    vec3 stray = (refract(-toEye, normal, 1.0 / 1.33) + toEye) * min(0.6 * thickness, 0.03 * frame.focus);
    vec2 bent = place + vec2(dot(stray, frame.right) / frame.slopeX, dot(stray, frame.up) / frame.slopeY) *
                            (0.5 / spanAt(depthOf(water.a)));
    bent = fromDepthBuffer(textureLod(depths, bent, 0.0).r) > water.a ? place : bent;

    // Beer and Lambert's law. What is absorbed gives way to the light that the water scatters.
    float sun = sunlit(here + frame.particleRadius * (normal + 1.5 * frame.toSun), frame.toSun);
    float deep = thickness / frame.fluidSight + 0.16 * min(water.b, 2.0);
    vec3 passed = exp(deep * (0.75 * log(max(frame.fluidColor, 0.01)) - 0.08));
    vec3 light = skylightOn(normal) + frame.sunlight * 0.8 * sun * max(dot(normal, frame.toSun), 0.0);
    // Toward a rim, more and more of the light from behind is turned back inside.
    float slant = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);
    vec3 color = toLinear(textureLod(behind, bent, 0.0).rgb) * passed * (1.0 - 0.6 * slant * slant) +
                 0.62 * frame.fluidColor * light * (1.0 - exp(-0.9 * deep));

    Surface s = Surface(here, normal, toEye, vec3(0.95), 0.0, 0.16, 1.0, sun, vec3(0.0));
    Shading lit = shade(s);
    color = mix(color, lit.diffuse, 0.7 * min(water.g / max(water.r, 1.0), 1.0));
    pixel = toScreen(color + 1.6 * dry * lit.specular) * smoothstep(0.2, 0.6, water.b);
    gl_FragDepth = toDepthBuffer(water.a);
}
