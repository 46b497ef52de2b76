#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"

layout(location = 0) in vec3 eyeInPlane;
layout(location = 1) in vec3 axisX;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 color; // and whether it is selected
layout(location = 4) in vec4 look;
layout(location = 5) in float onlyGrid;

layout(location = 0) out vec3 localRay;
layout(location = 1) out vec3 localStart;
layout(location = 2) out vec3 ray;
layout(location = 3) flat out vec3 worldNormal;
layout(location = 4) flat out vec4 paint;
layout(location = 5) flat out vec4 finish;
layout(location = 6) out vec3 start;
layout(location = 7) flat out vec3 worldAxisX;

void main()
{
    vec2 corner = screenCorner(gl_VertexIndex);
    ray = rayThrough(corner);
    start = rayStart(corner);
    mat3 axes = mat3(axisX, normal, cross(axisX, normal));
    localRay = ray * axes;
    localStart = eyeInPlane + rayStart(corner) * axes;
    worldAxisX = axisX;
    worldNormal = normal;
    paint = vec4(toLinear(color.rgb), color.a);
    finish = look;

    // A plane's depth is linear across the screen, so one triangle is exact, and the far clip cuts it at the horizon.
    // The grid comes slightly forward, so that it shows on whatever lies in its plane.
    float inverseDistance = -localRay.y / localStart.y * (1.0 + 0.001 * onlyGrid);
    float nearness = frame.nearPlane * inverseDistance;
    if (isOrthographic()) {
        // An upright grid is a backdrop, which must not be drawn across the things behind it.
        bool backdrop = onlyGrid > 0.5 && abs(normal.y) < 0.5;
        nearness = backdrop ? 0.001 : nearnessOf(-localStart.y / localRay.y - 0.001 * onlyGrid * frame.focus);
    }
    gl_Position = vec4(corner, nearness, 1.0);
}
