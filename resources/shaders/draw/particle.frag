#version 440
#extension GL_GOOGLE_include_directive : require

#define MATT
#include "lighting.glsl"
#include "material.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec4 paint;
layout(location = 2) flat in vec4 ball;

layout(location = 0) out vec4 pixel;

void main()
{
    float rise = 1.0 - dot(place, place);
    if (rise < 0.0) {
        discard;
    }
    vec3 toEye = toEyeFrom(ball.xyz);
    vec3 across = normalize(cross(frame.up, toEye));
    vec3 normal = place.x * across + place.y * cross(toEye, across) + sqrt(rise) * toEye;
    // Leaning the normals towards the sky makes the spheres read as one body.
    Shading light = shade(Surface(ball.xyz + ball.w * normal, normalize(normal + vec3(0.0, 0.5, 0.0)), toEye, paint.rgb,
                                  0.0, 0.6, 0.4 + 0.6 * openness(), paint.a, vec3(0.0)));
    pixel = toScreen(light.diffuse + light.specular);
}
