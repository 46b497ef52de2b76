// Close fits to the sRGB curves that need no pow(), which is slow on software rasterisers. The cubic is Ian Taylor's.

vec3 toLinear(vec3 c)
{
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

vec4 toScreen(vec3 linear)
{
    vec3 c = clamp(linear, 0.0, 1.0);
    vec3 root = sqrt(c);
    vec3 curve = 0.8123 * root + 0.3154 * sqrt(root) - 0.0472 * c - 0.0804;
    return vec4(max(curve, min(12.92 * c, 0.04)), 1.0);
}

const vec3 kHorizon = vec3(0.72, 0.79, 0.87);
const vec3 kZenith = vec3(0.16, 0.33, 0.68);
const vec3 kNadir = vec3(0.22, 0.26, 0.33);
const vec3 kSelection = vec3(1.0, 0.42, 0.03);

// `height` is the y of a unit direction.
vec3 skyColor(float height)
{
    float away = 1.0 - abs(height);
    return mix(height > 0.0 ? kZenith : kNadir, kHorizon, away * away * away * away);
}
