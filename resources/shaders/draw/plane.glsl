layout(location = 0) in vec3 localRay;
layout(location = 1) in vec3 localStart;
layout(location = 3) flat in vec3 worldNormal;
layout(location = 7) flat in vec3 worldAxisX;

// The depth at which this pixel's ray meets the plane.
float planeDepth()
{
    float depth = -localStart.y / localRay.y;
    return isOrthographic() ? depth : min(abs(depth), 1e5 * frame.focus);
}

// From 1 nearby to 0 at the horizon.
float clearness(float depth)
{
    float haze = depth / (7.0 * frame.focus + 7.0 * abs(localStart.y));
    return isOrthographic() ? 1.0 : 1.0 / (1.0 + haze * haze);
}

// How much of a pixel, which spans `span` of the plane, lies on lines `apart` from each other.
float linesEvery(float apart, vec2 place, vec2 span)
{
    vec2 away = abs(fract(place / apart + 0.5) - 0.5) * apart / span;
    vec2 lines = clamp(0.5 + 0.5 * frame.pixelRatio - away, 0.0, 1.0) * clamp(0.08 * apart / span - 0.3, 0.0, 1.0);
    return max(lines.x, lines.y);
}

vec4 axisColor(vec3 axis)
{
    return vec4(mat3(0.82, 0.3, 0.3, 0.25, 0.65, 0.35, 0.25, 0.45, 0.85) * abs(axis), 1.0);
}

// Premultiplied sRGB: lines every unit, ten and hundred, and the axes. Each size fades into the part of the next, so
// that zooming shows no jump.
vec4 gridColor(vec2 place, vec2 span)
{
    float unit = frame.gridUnit;
    float lines = max(0.2 * frame.gridFade * frame.gridFade * linesEvery(unit, place, span),
                      mix(0.2, 0.4, frame.gridFade) * linesEvery(10.0 * unit, place, span));
    lines = max(lines, 0.4 * linesEvery(100.0 * unit, place, span));
    vec2 axes = 0.8 * clamp(0.5 + 0.75 * frame.pixelRatio - abs(place) / span, 0.0, 1.0);
    vec4 color = vec4(0.2, 0.22, 0.26, 1.0) * lines;
    color = mix(color, axisColor(worldAxisX), axes.y);
    return mix(color, axisColor(cross(worldAxisX, worldNormal)), axes.x);
}
