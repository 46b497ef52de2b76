#version 440

layout(location = 0) in vec4 area; // the lower left corner and the upper right one, from -1 to 1

layout(location = 0) out vec2 place; // from 0 to 1 across the picture

void main()
{
    bool onRight = gl_VertexIndex == 1 || gl_VertexIndex == 2 || gl_VertexIndex == 4;
    bool onTop = gl_VertexIndex == 2 || gl_VertexIndex >= 4;
    vec2 corner = vec2(onRight ? area.z : area.x, onTop ? area.w : area.y);
    place = 0.5 + 0.5 * corner;
    gl_Position = vec4(corner, 0.5, 1.0);
}
