#version 440
#extension GL_GOOGLE_include_directive : require

#include "extras.glsl"

// Adds the substep's shear to each grain's stress, or finds the stress that loosens a liquid.
void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < constants.particleCount) {
        Stress stress = constants.loosening > 0.0 ? looseningStress(i) : loadedStress(i);
        extras[4u * i] = stress.normal;
        extras[4u * i + 1u] = stress.shear;
    }
}
