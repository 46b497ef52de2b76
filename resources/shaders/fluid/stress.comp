#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Adds the substep's shear to each grain's stress, or finds the stress that loosens a liquid.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        Stress acting;
        if (constants.loosening > 0.0) {
            acting = looseningStress(i);
        } else {
            GrainStresses stresses = loadedStress(i);
            extras[4u * i] = stresses.kept.normal;
            extras[4u * i + 1u] = stresses.kept.shear;
            acting = stresses.acting;
        }
        extras[4u * i + 2u] = acting.normal;
        extras[4u * i + 3u] = acting.shear;
    }
}
