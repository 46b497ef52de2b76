#version 440
#extension GL_GOOGLE_include_directive : require

#include "lighting.glsl"
#include "particle.glsl"

layout(location = 0) out vec2 place;
layout(location = 1) flat out vec4 paint; // linear colour, sunlit
layout(location = 2) flat out vec3 toEye;

void main()
{
    Drop drop = fetchDrop(gl_VertexIndex);
    place = drop.corner;
    toEye = toEyeFrom(drop.center);

    // White at the speed of a fall from a hundred radii, so that the colours suit any scale.
    float pace = min(drop.speed / sqrt(2.0 * 9.81 * 100.0 * drop.radius), 1.0);
    vec3 color = mix(vec3(0.01, 0.16, 0.62), vec3(0.05, 0.55, 0.9), min(2.0 * pace, 1.0));
    color = mix(color, vec3(0.85, 0.95, 1.0), max(2.0 * pace - 1.0, 0.0));
    // Water lets light through, so its shadows are never full.
    paint = vec4(color, 0.35 + 0.65 * sunlit(drop.center + 3.0 * drop.radius * frame.toSun, frame.toSun));

    vec3 across = normalize(cross(frame.up, toEye));
    vec3 offset = drop.corner.x * across + drop.corner.y * cross(toEye, across) + 0.5 * toEye;
    gl_Position = frame.viewProjection * vec4(drop.center + drop.radius * offset, 1.0);
}
