#version 440
#extension GL_GOOGLE_include_directive : require

// VARIANT is 0 for sand, 1 for colours by speed and 2 by pressure.

#define FINE 0
#include "color.glsl"
#include "frame.glsl"
#include "particle.glsl"
#include "shadow.glsl"

layout(location = 0) out vec2 place;
layout(location = 1) flat out vec4 paint; // linear colour, sunlit
layout(location = 2) flat out vec4 ball;  // centre, radius

void main()
{
    Drop drop = fetchDrop(gl_VertexIndex);
#if VARIANT == 0
    // By place, since a grain's number changes with every step.
    vec3 cell = floor((drop.center + frame.eye) / (2.0 * frame.particleRadius) + 0.25);
    vec3 color = frame.fluidColor * (0.75 + 0.4 * fract(437.5 * sin(dot(cell, vec3(1.29, 7.82, 3.77)))));
#else
    vec3 color = toLinear(heatColor(VARIANT == 1 ? drop.speed / frame.redSpeed : drop.pressure / frame.redPressure));
#endif
    place = drop.corner;
    paint = vec4(color, 0.25 + 0.75 * sunlit(drop.center + 3.0 * drop.radius * frame.toSun, frame.toSun));
    ball = vec4(drop.center, drop.radius);
    gl_Position = facingCorner(drop, kSwelling);
}
