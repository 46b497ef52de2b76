#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"
#include "particle.glsl"

layout(location = 0) out vec2 place;
layout(location = 1) out vec3 screen;    // in clip space, without z
layout(location = 2) flat out vec3 ball; // depth, radius, froth

void main()
{
    Drop drop = fetchDrop(gl_VertexIndex);
    place = drop.corner;
    // Fast water that nothing presses on is spray.
    float froth = smoothstep(0.35, 1.1, drop.speed / frame.redSpeed) / (1.0 + 30.0 * max(drop.pressure, 0.0) / frame.redPressure);
    ball = vec3(dot(drop.center, frame.forward), drop.radius, froth);
    gl_Position = facingCorner(drop, 1.7);
    screen = gl_Position.xyw;
}
