layout(location = 0) in vec3 localRay;
layout(location = 1) flat in vec3 localEye;

// The depth at which this pixel's ray meets the plane.
float planeDepth()
{
    return min(abs(localEye.y / localRay.y), 1e5 * frame.focus);
}

// From 1 nearby to 0 at the horizon.
float clearness(float depth)
{
    float haze = depth / (6.0 * frame.focus + 6.0 * abs(localEye.y));
    return 1.0 / (1.0 + haze * haze);
}

// How much of a pixel, which spans `span` of the plane, lies on lines `apart` from each other.
float linesEvery(float apart, vec2 place, vec2 span)
{
    vec2 away = abs(fract(place / apart + 0.5) - 0.5) * apart / span;
    vec2 lines = clamp(0.5 + 0.5 * frame.pixelRatio - away, 0.0, 1.0) * clamp(0.08 * apart / span - 0.3, 0.0, 1.0);
    return max(lines.x, lines.y);
}

// Premultiplied sRGB: lines every unit and every ten, and the X and Z axes in red and blue.
vec4 gridColor(vec2 place, vec2 span)
{
    float unit = frame.tileSide;
    float lines = max(0.22 * linesEvery(unit, place, span), 0.4 * linesEvery(10.0 * unit, place, span));
    vec2 axes = 0.8 * clamp(0.5 + 0.75 * frame.pixelRatio - abs(place) / span, 0.0, 1.0);
    vec4 color = vec4(0.2, 0.22, 0.26, 1.0) * lines;
    color = mix(color, vec4(0.82, 0.3, 0.3, 1.0), axes.y);
    return mix(color, vec4(0.25, 0.45, 0.85, 1.0), axes.x);
}
