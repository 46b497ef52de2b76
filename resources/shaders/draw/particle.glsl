// Rows of ParticleView::kRowLength particles, two texels each.
layout(binding = 4) uniform sampler2D particles;

struct Drop {
    vec3 center;
    float radius;
    float speed;
    float pressure;
    vec2 corner; // of the triangle around a unit circle
};

Drop fetchDrop(int vertex)
{
    int texel = 2 * (vertex / 3);
    int width = textureSize(particles, 0).x;
    ivec2 place = ivec2(texel % width, texel / width);
    vec4 sphere = texelFetch(particles, place, 0);
    vec4 motion = texelFetch(particles, place + ivec2(1, 0), 0);
    int corner = vertex % 3;
    return Drop(sphere.xyz - frame.eye - frame.particleLag * motion.xyz, sphere.w, length(motion.xyz), motion.w,
                corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.732 : 1.732, -1.0));
}

// Spheres of the true radius would leave gaps that read as foam.
const float kSwelling = 1.2;

// The corner of a triangle that faces the eye.
vec4 facingCorner(Drop drop, float swelling)
{
    vec3 toEye = toEyeFrom(drop.center);
    vec3 across = normalize(cross(frame.up, toEye));
    vec3 offset = swelling * (drop.corner.x * across + drop.corner.y * cross(toEye, across)) + 0.6 * toEye;
    return frame.viewProjection * vec4(drop.center + drop.radius * offset, 1.0);
}
