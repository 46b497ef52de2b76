#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"
#include "particle.glsl"

layout(location = 0) out vec2 place;

void main()
{
    Drop drop = fetchDrop(gl_VertexIndex);
    gl_Position = frame.toShadow * vec4(drop.center, 1.0);
    place = drop.corner;
    gl_Position.xy += drop.radius * drop.corner * length(transpose(frame.toShadow)[0].xyz);
}
