#version 440

layout(local_size_x = 256) in;

layout(std430, binding = 1) restrict readonly buffer Particles { vec4 halves[]; };
layout(rgba32f, binding = 0) uniform restrict writeonly image2D view;

// Copies the particles into a texture for the renderer, half a particle per texel.
void main()
{
    int i = int(gl_GlobalInvocationID.x);
    int width = imageSize(view).x;
    if (i < halves.length()) {
        imageStore(view, ivec2(i % width, i / width), halves[i]);
    }
}
