#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"
#include "sky.glsl"

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 pixel;

void main()
{
    // The gradient is that of the sky's image, worked out again since eight bits would show bands.
    vec3 direction = normalize(ray);
    float away = 1.0 - abs(direction.y);
    away *= away * away;
    vec3 color = mix(direction.y > 0.0 ? frame.zenith : 0.35 * frame.horizon, frame.horizon, away * away);
    color = mix(color, vec3(frame.ambient), skyTexel(direction, 0.0).a);
    float apart = 1.0 - dot(direction, frame.toSun);
    float sun = 20.0 * clamp(3.0 - 2e4 * apart, 0.0, 1.0) + 0.6 / (1.0 + 300.0 * apart);
    pixel = toScreen(color + frame.sunlight * sun * clamp(20.0 * direction.y, 0.0, 1.0));
}
