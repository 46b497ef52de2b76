#version 440

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec2 shape;
layout(location = 2) flat in vec4 paint;

layout(location = 0) out vec4 pixel;

void main()
{
    float away = length(vec2(place.x - clamp(place.x, 0.0, shape.x), place.y));
    pixel = vec4(paint.rgb, 1.0) * paint.a * clamp(shape.y + 0.5 - away, 0.0, 1.0);
}
