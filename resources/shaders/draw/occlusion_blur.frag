#version 440

layout(binding = 5) uniform sampler2D noisy;

layout(location = 0) in vec2 place;

layout(location = 0) out vec4 pixel;

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(noisy, 0));
    float depth = textureLod(noisy, place, 0.0).g;
    float sharpness = 30.0 / max(abs(depth), 0.05);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        vec2 tap = textureLod(noisy, place + texel * vec2((i & 3) - 2, (i >> 2) - 2), 0.0).rg;
        sum += vec2(tap.r, 1.0) * clamp(1.5 - sharpness * abs(tap.g - depth), 0.0, 1.0);
    }
    pixel = vec4(sum.x / sum.y);
}
