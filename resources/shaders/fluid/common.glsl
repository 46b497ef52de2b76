// Every kernel has the same bindings, which render/compute/particle_buffers.cpp makes.

#define real float
#define flag bool
#define pick(condition, yes, no) ((condition) ? (yes) : (no))
#define anyLane(condition) (condition)

#include "../../../core/base/force_field_types.inl"
#include "../../../physics/fluid/stages/types.inl"
#include "../../../physics/fluid/stages/values.inl"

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

// The sort. Once the neighbours are listed, `cellStarts` lists the particles that are troubled: see substep.glsl.
layout(std430, binding = 3) restrict buffer Counts { uint counts[]; }; // per cell, zero between sorts
layout(std430, binding = 4) restrict buffer Starts {
    uint troubledCount;
    uint cellStarts[]; // and one more; then block totals
};

// The substeps. Between the sort and the neighbour search, `pressed` and `wallPushes` hold the sorted particles.
// The sort also borrows `nearSolids`. Between the two kernels of substep.glsl, a particle's sums wait in `wallPushes` and
// `pressed`, or in `predicted`.
layout(std430, binding = 6) restrict buffer Predicted { vec4 predicted[]; };
layout(std430, binding = 7) restrict buffer Pressed { vec4 pressed[]; }; // position and pressure
layout(std430, binding = 8) restrict buffer WallPushes { vec4 wallPushes[]; };
layout(std430, binding = 9) restrict buffer Neighbours { uint neighbours[]; };
layout(std430, binding = 10) restrict buffer NearSolids { ivec4 nearSolids[]; };

// The solids.
#ifndef SOLID_ACCESS
#define SOLID_ACCESS readonly
#endif
layout(std430, binding = 5) restrict SOLID_ACCESS buffer Bodies { PackedBody bodies[]; };
layout(std430, binding = 11) restrict SOLID_ACCESS buffer Solids { PackedSolid solids[]; };
layout(std430, binding = 12) restrict readonly buffer SolidGrid { int solidGrid[]; };
layout(binding = 13) uniform sampler3D fields;

layout(std430, binding = 14) restrict buffer Tallies { int tallies[]; };
layout(std430, binding = 15) restrict readonly buffer ForceFields { ForceField forceFields[]; };

// Per particle: its curl, and then its surface normal; or the two halves of its stress.
layout(std430, binding = 16) restrict buffer Extras { vec4 extras[]; };

// Past the stresses is room for a sorted or an acting one. Each half has its own run, so that neighbours share cache lines.
uint spareHalf(uint i, uint which)
{
    return (2u + which) * constants.storedCount + i;
}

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

float filteredAt(int s, vec3 place)
{
    return textureLod(fields, (vec3(solids[s].atlasOrigin) + place + 0.5) / vec3(textureSize(fields, 0)), 0.0).r;
}

int tallyAt(int index)
{
    return tallies[index];
}

void addToTally(int index, int amount)
{
    atomicAdd(tallies[index], amount);
}

void raiseTally(int index, int value)
{
    atomicMax(tallies[index], value);
}

#include "../../../physics/fluid/stages/primitives.inl"
#include "../../../physics/fluid/stages/distance.inl"
#include "../../../physics/fluid/stages/walls.inl"
#include "../../../physics/fluid/stages/tallies.inl"
#include "../../../physics/fluid/stages/layers.inl"
#include "../../../physics/fluid/stages/spines.inl"
#include "../../../physics/fluid/stages/bodies.inl"
#include "../../../physics/fluid/stages/gaps.inl"
#include "../../../physics/fluid/stages/particle.inl"

Motion motionOf(Particle particle)
{
    return Motion(particle.positionAndRadius.xyz, particle.velocityAndMass.xyz);
}

bool isSorted(uint i)
{
    return i < constants.storedCount && (constants.dropsDrained == 0 || particles[i].positionAndRadius.w > 0.0);
}

// A list is quads of 24-bit indices in three words, and the particle's own index fills the last. Its words lie 32
// apart, so that 32 threads read side by side.
const uint kListStride = 32u;
const uint kQuads = uint(kMaxNeighbours) / 4u;

uint quadStart(uint i, uint quad)
{
    return (i / kListStride * kQuads + quad) * 3u * kListStride + i % kListStride;
}

uvec4 quadAt(uint i, uint quad)
{
    uint first = quadStart(i, quad);
    uvec3 words = uvec3(neighbours[first], neighbours[first + kListStride], neighbours[first + 2u * kListStride]);
    return uvec4(words.x, words.x >> 24 | words.y << 8, words.y >> 16 | words.z << 16, words.z >> 8) & 0xFFFFFFu;
}

// A way through a particle's list. Sums take a whole quad at a time, so that its four reads overlap.
struct Walk {
    uint particle;
    uint quad;
    uint last; // the index that was read last
};

Walk walkAround(uint i)
{
    return Walk(i, 0u, i + 1u);
}

bool goesOn(Walk walk)
{
    return walk.quad < kQuads && walk.last != walk.particle;
}

// The last few of the last quad may be the particle itself.
uvec4 nextQuad(inout Walk walk)
{
    uvec4 others = quadAt(walk.particle, walk.quad++);
    walk.last = others.w;
    return others;
}

// The kernel's 1 - q, and zero beyond its support.
float closeness(float squaredDistance)
{
    return max(1.0 - sqrt(squaredDistance) * (1.0 / (kSupport * constants.spacing)), 0.0);
}
