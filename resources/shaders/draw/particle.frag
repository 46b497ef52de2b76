#version 440
#extension GL_GOOGLE_include_directive : require

#include "lighting.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec4 paint;
layout(location = 2) flat in vec3 toEye;

layout(location = 0) out vec4 pixel;

void main()
{
    float rise = 1.0 - dot(place, place);
    if (rise < 0.0) {
        discard;
    }
    vec3 across = normalize(cross(frame.up, toEye));
    vec3 normal = place.x * across + place.y * cross(toEye, across) + sqrt(rise) * toEye;
    // Leaning the normals towards the sky makes the drops read as one body of water.
    normal = normalize(normal + vec3(0.0, 0.6, 0.0));
    pixel = toScreen(shade(paint.rgb, normal, toEye, paint.a, 0.55));
}
