// Close fits to the sRGB curves that need no pow(), which is slow on software rasterisers. The cubic is Ian Taylor's.

vec3 toLinear(vec3 c)
{
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

vec3 toSrgb(vec3 linear)
{
    vec3 c = clamp(linear, 0.0, 1.0);
    vec3 root = sqrt(c);
    vec3 curve = 0.8123 * root + 0.3154 * sqrt(root) - 0.0472 * c - 0.0804;
    return max(curve, min(12.92 * c, 0.04));
}

float brightest(vec3 c)
{
    return max(c.r, max(c.g, c.b));
}

// After Khronos's PBR Neutral tone mapper: colours stay as authored up to a knee, and then roll off toward white. It
// takes off half as much of the grey that every surface reflects, which keeps night scenes from going black.
vec4 toScreen(vec3 light)
{
    const float knee = 0.76;
    float least = min(min(light.r, min(light.g, light.b)), 0.08);
    vec3 c = light - 0.5 * (least - 6.25 * least * least);
    float peak = max(brightest(c), knee);
    float rolled = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return vec4(toSrgb(mix(vec3(rolled), c * (rolled / peak), 1.0 / (0.15 * (peak - rolled) + 1.0))), 1.0);
}

// Blue, teal, yellow and red from 0 to 1, in sRGB, as bodies have them.
vec3 heatColor(float share)
{
    vec3 along = clamp(3.0 * share - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
    vec3 color = mix(vec3(0.16, 0.3, 0.85), vec3(0.1, 0.75, 0.7), along.x);
    return mix(mix(color, vec3(0.98, 0.85, 0.2), along.y), vec3(0.92, 0.16, 0.14), along.z);
}
