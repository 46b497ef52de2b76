#version 440
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"
#include "particle.glsl"

void main()
{
    Drop drop = fetchDrop(gl_VertexIndex);
    gl_Position = frame.toShadow * vec4(drop.center, 1.0);
    // Scaled so that the triangle has the circle's area.
    gl_Position.xy += 0.78 * drop.radius * drop.corner * length(transpose(frame.toShadow)[0].xyz);
}
