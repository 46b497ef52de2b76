#version 440
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "frame.glsl"
#include "instance.glsl"

layout(location = 4) in vec3 normal;
layout(location = 5) in vec4 color;

layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;
layout(location = 2) out vec4 surface; // uv, then the place in the pattern that shows spin
layout(location = 3) out vec3 paint;
layout(location = 4) flat out vec4 finish;  // metalness, roughness, opacity, normal scale
layout(location = 5) flat out vec4 glow;    // and whether the picture's alpha blends
layout(location = 6) flat out vec3 options; // cutoff, mirrored, and for glass 1 for its near side plus 2 for a sheet
layout(location = 7) flat out vec4 bevelU;  // a box face's axis, and its length in widths of the bevel
layout(location = 8) flat out vec4 bevelV;

void main()
{
    mat3x4 rows = instanceRows();
    mat3 linear = mat3(rows);
    worldPosition = placed(rows);
    gl_Position = frame.viewProjection * vec4(worldPosition, 1.0);
    // The cofactors are the inverse transpose times the determinant, whose sign must be taken out again.
    mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    bool mirrored = dot(linear[0], cofactors[0]) < 0.0;
    worldNormal = normalize(normal * cofactors) * (mirrored ? -1.0 : 1.0);

    vec4 look = instanceTexel(3);
    int flags = int(look.w);
    vec3 extras = threeBytes(look.w);
    vec3 root = threeBytes(look.z);
    surface = vec4(uv, (flags & 1) != 0 ? position.yz : vec2(1.0));
    paint = toLinear(threeBytes(look.x)) * toLinear(color.rgb);
    finish = vec4(threeBytes(look.y), 4.0 * extras.z);
    glow = vec4(128.0 * root * root * root, (flags & 4) != 0);
    options = vec3(extras.y, mirrored, entry.y);

    vec3 down = abs(normal.y) > 0.5 ? vec3(0.0, 0.0, normal.y) : vec3(0.0, -1.0, 0.0); // as boxMesh() has it
    vec3 u = cross(normal, down) * linear;
    vec3 v = down * linear;
    vec3 sides = vec3(length(u), length(v), length(normal * linear));
    float width = min(0.07 * min(sides.x, min(sides.y, sides.z)), 0.004 * frame.focus);
    bevelU = (flags & 2) != 0 ? vec4(u / sides.x, sides.x / width) : vec4(0.0);
    bevelV = (flags & 2) != 0 ? vec4(v / sides.y, sides.y / width) : vec4(0.0);
}
