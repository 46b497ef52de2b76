#version 440

layout(local_size_x = 256) in;

layout(std430, binding = 1) restrict readonly buffer Particles { vec4 halves[]; };
layout(std430, binding = 2) restrict readonly buffer Pressed { vec4 pressed[]; };
layout(std140, binding = 3) uniform Constants { float pressureScale; };
layout(rgba32f, binding = 0) uniform restrict writeonly image2D view;

// Copies the particles into a texture for the renderer, half a particle per texel.
void main()
{
    int i = int(gl_GlobalInvocationID.x);
    int width = imageSize(view).x;
    if (i < halves.length() && i / width < imageSize(view).y) {
        vec4 texel = halves[i];
        if (i % 2 == 1) {
            texel.w = pressureScale > 0.0 ? pressureScale * pressed[i / 2].w : 0.0;
        }
        imageStore(view, ivec2(i % width, i / width), texel);
    }
}
