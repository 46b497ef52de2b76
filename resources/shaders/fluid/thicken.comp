#version 440
#extension GL_GOOGLE_include_directive : require

#include "stresses.glsl"

// Applies a thick liquid's viscosity for as long as the lists will last.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    mat3x4 own = viscousStressAt(i);
    vec4 sum = vec4(0.0);
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            uint j = others[k];
            mat3x4 other = viscousStressAt(j);
            vec3 arm = pressed[j].xyz - pressed[i].xyz;
            vec3 relative = vec3(other[0].w - own[0].w, other[1].w - own[1].w, other[2].w - own[2].w);
            float t = j == i ? 0.0 : closeness(dot(arm, arm));
            sum += t * t * t * vec4(2.0 * relative + ((own + other) * arm).xyz, 2.0);
        }
    }
    // Never past the neighbours' mean, however crowded they are.
    particles[i].velocityAndMass.xyz += sum.xyz / max(sum.w, 1.0 / (kSlopeScale * constants.thickness));
}
