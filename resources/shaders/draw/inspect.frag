#version 440

// The view modes. VARIANT is 0 for wireframe, 1 for normals and 2 for overdraw.

layout(location = 1) in vec3 worldNormal;
layout(location = 3) in vec3 paint;
layout(location = 6) flat in vec3 options;

layout(location = 0) out vec4 pixel;

void main()
{
#if VARIANT == 0
    pixel = vec4(0.3 + 0.7 * sqrt(paint), 1.0);
#elif VARIANT == 1
    pixel = vec4(0.5 + 0.5 * normalize(gl_FrontFacing != (options.y > 0.5) ? worldNormal : -worldNormal), 1.0);
#else
    pixel = vec4(48.0, 20.0, 8.0, 0.0) / 255.0;
#endif
}
