// Every kernel has the same bindings, which render/compute/particle_buffers.cpp makes.

#include "../../../core/base/force_field_types.inl"
#include "../../../physics/fluid/stages/types.inl"

const uint kGroupSize = 256u;
layout(local_size_x = 256) in;

layout(std140, binding = 0) uniform Constants {
#include "../../../physics/fluid/stages/constants.inl"
} constants;

struct Particle {
    vec4 positionAndRadius;
    vec4 velocityAndMass;
};

// The state.
layout(std430, binding = 1) restrict buffer Particles { Particle particles[]; };
layout(std430, binding = 2) restrict buffer Owners { uint owners[]; };

// The sort.
layout(std430, binding = 3) restrict buffer Counts { uint counts[]; }; // per cell, zero between sorts; then block totals
layout(std430, binding = 4) restrict buffer Starts { uint cellStarts[]; };
layout(std430, binding = 5) restrict buffer Scratch { uint scratch[]; }; // two per particle

// The substeps. Between the sort and the neighbour search, `pressed` and `wallPushes` hold the sorted particles.
layout(std430, binding = 6) restrict buffer Predicted { vec4 predicted[]; };
layout(std430, binding = 7) restrict buffer Pressed { vec4 pressed[]; }; // position and pressure
layout(std430, binding = 8) restrict buffer WallPushes { vec4 wallPushes[]; };
layout(std430, binding = 9) restrict buffer Neighbours { uint neighbours[]; };
layout(std430, binding = 10) restrict buffer NearSolids { ivec4 nearSolids[]; };

// The solids.
layout(std430, binding = 11) restrict readonly buffer Solids { PackedSolid solids[]; };
layout(std430, binding = 12) restrict readonly buffer SolidGrid { int solidGrid[]; };
layout(binding = 13) uniform sampler3D fields;

layout(std430, binding = 14) restrict buffer Extent { int extent[]; };
layout(std430, binding = 15) restrict readonly buffer ForceFields { ForceField forceFields[]; };

#include "../../../core/base/force_field_laws.inl"

FieldEffect forceFieldsOn(Motion at)
{
    FieldEffect effect = FieldEffect(vec3(0.0), vec3(0.0), false);
    for (int i = 0; i < constants.forceFieldCount; ++i) {
        effect = withField(effect, forceFields[i], at.position, at.velocity, 0.0);
    }
    return effect;
}

float voxelAt(int s, ivec3 place)
{
    return texelFetch(fields, solids[s].atlasOrigin + place, 0).r;
}

#include "../../../physics/fluid/stages/distance.inl"
#include "../../../physics/fluid/stages/particle.inl"

Motion motionOf(Particle particle)
{
    return Motion(particle.positionAndRadius.xyz, particle.velocityAndMass.xyz);
}

// Entry k of a particle's list is at listStart + 32 k, so that 32 threads read side by side. Entry 0 is the length.
const uint kListStride = 32u;

uint listStart(uint i)
{
    return i / kListStride * kListStride * uint(kMaxNeighbours + 1) + i % kListStride;
}

// The kernel's 1 - q, and zero beyond its support.
float closeness(float squaredDistance)
{
    return max(1.0 - sqrt(squaredDistance) * (1.0 / (kSupport * constants.spacing)), 0.0);
}
