// Rows of ParticleView::kRowLength particles, two texels each.
layout(binding = 2) uniform sampler2D particles;

// Spheres of the true radius would leave gaps that read as foam.
const float kSwelling = 1.3;

struct Drop {
    vec3 center;
    float radius;
    float speed;
    vec2 corner; // of the triangle around a unit circle
};

Drop fetchDrop(int vertex)
{
    int texel = 2 * (vertex / 3);
    int width = textureSize(particles, 0).x;
    ivec2 place = ivec2(texel % width, texel / width);
    vec4 sphere = texelFetch(particles, place, 0);
    vec3 velocity = texelFetch(particles, place + ivec2(1, 0), 0).xyz;
    int corner = vertex % 3;
    return Drop(sphere.xyz - frame.particleLag * velocity, kSwelling * sphere.w, length(velocity),
                corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.732 : 1.732, -1.0));
}
