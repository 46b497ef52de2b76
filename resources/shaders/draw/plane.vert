#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"

layout(location = 0) in vec3 eyeInPlane;
layout(location = 1) in vec3 axisX;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 flags;

layout(location = 0) out vec3 localRay;
layout(location = 1) flat out vec3 localEye;
layout(location = 2) out vec3 ray;
layout(location = 3) flat out vec3 worldNormal;
layout(location = 4) flat out vec3 paint;
layout(location = 5) flat out vec3 options; // selected, tiled, bears the grid

void main()
{
    vec2 corner = screenCorner(gl_VertexIndex);
    ray = rayThrough(corner);
    localRay = ray * mat3(axisX, normal, cross(axisX, normal));
    localEye = eyeInPlane;
    worldNormal = normal;
    paint = toLinear(color.rgb);
    options = flags.xyz;

    // A plane's depth is linear across the screen, so one triangle is exact, and the far clip cuts it at the horizon.
    // The grid comes slightly forward, so that it shows on whatever lies in its plane.
    float inverseDistance = -localRay.y / localEye.y * (1.0 + 0.001 * flags.w);
    gl_Position = vec4(corner, 1.0 - 2.0 * frame.nearPlane * inverseDistance, 1.0);
}
