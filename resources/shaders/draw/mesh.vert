#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 row0;
layout(location = 2) in vec4 row1;
layout(location = 3) in vec4 row2;
layout(location = 4) in vec4 flags;
layout(location = 5) in vec2 uv;
layout(location = 6) in vec4 color;
layout(location = 7) in vec3 normal;

layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;
layout(location = 2) out vec4 surface; // uv, then the place in the pattern that shows spin
layout(location = 3) flat out vec4 paint; // linear colour, textured

void main()
{
    worldPosition = vec4(position, 1.0) * mat3x4(row0, row1, row2);
    // The cofactors are the inverse transpose times the determinant, whose sign must be taken out again.
    mat3 cofactors = mat3(cross(row1.xyz, row2.xyz), cross(row2.xyz, row0.xyz), cross(row0.xyz, row1.xyz));
    worldNormal = normalize(normal * cofactors) * (dot(row0.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
    surface = vec4(uv, flags.y > 0.5 ? position.yz : vec2(1.0));
    paint = vec4(toLinear(color.rgb), flags.x);
    gl_Position = frame.viewProjection * vec4(worldPosition, 1.0);
}
