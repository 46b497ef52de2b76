// render/passes/sky_image.h: the square root of half the radiance, blurrier at each level, and in alpha the clouds.
layout(binding = 2) uniform sampler2D skyImage;

vec4 skyTexel(vec3 direction, float level)
{
    return textureLod(skyImage, 0.5 + 0.5 * direction.xz * inversesqrt(2.0001 + 2.0 * direction.y), level);
}

vec3 skyReflected(vec3 direction, float roughness)
{
    vec3 root = skyTexel(direction, 5.0 * sqrt(roughness) * min(8.0 * roughness, 1.0)).rgb;
    return 2.0 * frame.ambient * root * root;
}

vec3 skylightOn(vec3 normal)
{
    return frame.skylight[0].rgb + mat3(frame.skylight[1].rgb, frame.skylight[2].rgb, frame.skylight[3].rgb) * normal;
}
