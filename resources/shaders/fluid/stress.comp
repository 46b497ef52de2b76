#version 440
#extension GL_GOOGLE_include_directive : require

#include "stresses.glsl"

Jam jamAround(uint i)
{
    Jam jam = Jam(mat3(0.0), vec3(0.0));
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            uint j = others[k];
            vec3 slope = slopeBetween(i, j);
            jam.virial += (pressed[i].w + pressed[j].w) * outerProduct(pressed[j].xyz - pressed[i].xyz, slope);
            jam.slope += slope;
        }
    }
    return jam;
}

// Adds the substep's shear to each grain's stress, or finds the stress that loosens a liquid.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= constants.particleCount) {
        return;
    }
    if (constants.loosening > 0.0) {
        putActingStress(i, looseningStress(jamAround(i)));
        return;
    }
    Flow flow = flowAround(i);
    GrainStresses stresses = loadedStress(Stress(extras[2u * i], extras[2u * i + 1u]), flow);
    extras[2u * i] = stresses.kept.normal;
    extras[2u * i + 1u] = stresses.kept.shear;
    putActingStress(i, stresses.acting);
}
