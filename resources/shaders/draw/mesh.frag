#version 440
#extension GL_GOOGLE_include_directive : require

#include "lighting.glsl"

layout(binding = 2) uniform sampler2D picture;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec4 surface;
layout(location = 3) flat in vec4 paint;

layout(location = 0) out vec4 pixel;

void main()
{
    vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    vec3 toEye = toEyeFrom(worldPosition);
    vec2 side = clamp(surface.zw / max(fwidth(surface.zw), 1e-6), -1.0, 1.0);
    vec3 albedo = paint.rgb * (0.84 + 0.16 * side.x * side.y);
    if (paint.a > 0.5) {
        albedo *= toLinear(texture(picture, surface.xy).rgb);
    }
    pixel = toScreen(shade(albedo, normal, toEye, sunlit(worldPosition, normal), 0.3));
}
