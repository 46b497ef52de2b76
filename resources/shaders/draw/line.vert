#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

layout(location = 0) in vec4 fromAndWidth;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;

layout(location = 0) out vec2 place;      // in pixels, along and across the line from its start
layout(location = 1) flat out vec2 shape; // length, half width
layout(location = 2) flat out vec4 paint;

void main()
{
    vec4 a = frame.viewProjection * vec4(fromAndWidth.xyz - frame.eye, 1.0);
    vec4 b = frame.viewProjection * vec4(to - frame.eye, 1.0);
    float nearest = isOrthographic() ? 0.0 : 0.004 * frame.focus;
    bool behind = max(a.w, b.w) < nearest;
    vec4 cut = mix(a, b, (nearest - a.w) / (b.w - a.w));
    a = a.w < nearest ? cut : a;
    b = b.w < nearest ? cut : b;

    vec2 run = 0.5 * frame.pixels * (b.xy / b.w - a.xy / a.w);
    shape = vec2(length(run), 0.5 * fromAndWidth.w * frame.pixelRatio);
    vec2 along = shape.x > 1e-3 ? run / shape.x : vec2(1.0, 0.0);

    bool atEnd = gl_VertexIndex == 1 || gl_VertexIndex == 2 || gl_VertexIndex == 4;
    bool onLeft = gl_VertexIndex == 2 || gl_VertexIndex >= 4;
    vec2 outward = vec2(atEnd ? 1.0 : -1.0, onLeft ? 1.0 : -1.0) * (shape.y + 1.0);
    place = outward + vec2(atEnd ? shape.x : 0.0, 0.0);
    paint = color;

    vec4 end = atEnd ? b : a;
    vec2 screen = end.xy / end.w + (outward.x * along + outward.y * vec2(-along.y, along.x)) * 2.0 / frame.pixels;
    // A few pixels' worth closer, so that a line on a surface wins against it.
    float closer = 2.0 * (shape.y + 2.0) * 2.0 * frame.slopeY / frame.pixels.y;
    float nearness = isOrthographic() ? end.z + 0.5 * closer * frame.focus / frame.orthographicReach
                                      : frame.nearPlane * (1.0 + closer) / end.w;
    gl_Position = behind ? vec4(0.0, 0.0, 2.0, 1.0) : vec4(screen, min(nearness, 1.0), 1.0);
}
