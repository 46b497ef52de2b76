#pragma once

#include "physics/fluid/particle_solver.h"
#include "physics/fluid/stick.h"

namespace tumble::fluid {

/// The names that the code in stages/ shares with GLSL.
namespace stages {

using glm::ivec2, glm::ivec3, glm::ivec4, glm::mat3, glm::mat4, glm::vec3, glm::vec4;
using uint = std::uint32_t;
using real = float;
using flag = bool;

#include "physics/fluid/stages/types.inl"
#include "physics/fluid/stages/values.inl"

struct Constants {
#include "physics/fluid/stages/constants.inl"
};

static_assert(sizeof(PackedSolid) == 144 && sizeof(PackedBody) == 304 && sizeof(Stress) == 32);

} // namespace stages

/// The solids that the fluid can reach in one step, and a grid that says which are where.
struct SolidSet {
    /// Moving solids, then still ones, then planes. The last has the last word, so a particle that is squeezed goes
    /// into the body that presses on it and not through the tank. The zones follow.
    std::vector<stages::PackedSolid> solids;
    std::vector<stages::PackedBody> bodies; // then the gauges, which have no rank
    std::vector<std::size_t> bodySources;   // which of the surroundings' each is
    std::vector<std::size_t> bodiesByRank;
    std::vector<std::shared_ptr<const DistanceField>> fields;
    std::vector<int> grid; // an offset into this vector per cell and one more, then the solids of each cell
    Vec3 gridOrigin{0.0f};
    float gridCellsPerMetre = 0.0f;
    glm::ivec3 gridSize{1};
    int planeCount = 0;
    int zoneCount = 0;
    int gaugeCount = 0;
    bool moves = false;
    std::vector<float> speeds; // of the fastest point of each solid
    float speed = 0.0f;        // the most of those

    /// Takes those that come within `margin` of the region during the next `dt` seconds.
    SolidSet(const Surroundings& all, const Aabb& region, float margin, float dt);

    /// Fills in the members that describe the set.
    void describe(stages::Constants& constants) const;
};

struct Substep {
    stages::Constants constants;
    bool regroups = false; // sorts the particles, lists their neighbours and applies viscosity first
};

/// Everything that both solvers decide before a step. It depends on the state alone, so a restored run repeats.
struct StepPlan {
    StepPlan(const Settings& settings, std::size_t count, const Extent& extent, float dt, const Surroundings& all,
             std::span<const ForceField> fields = {});

    void prepareTallies(const std::map<Owner, std::size_t>& owners);

    // These read what a solver has left in the tallies and the bodies.
    Extent extent() const;
    std::vector<std::pair<Owner, std::size_t>> drained() const;
    Effects effects(const Surroundings& all) const;

    SolidSet solids;
    std::vector<std::pair<std::size_t, Stick>> sticks; // those of its bodies that are slender
    std::vector<Substep> substeps;
    std::vector<int> tallies;     // see types.inl
    std::function<bool()> goesOn; // may be empty
};

/// An integer that sorts as the float does, and back.
inline int orderedBits(int bits)
{
    return bits < 0 ? bits ^ 0x7FFFFFFF : bits;
}

/// Whether each particle needs room for a curl or a surface normal.
inline bool needsVectors(const Settings& settings)
{
    return !settings.grainFriction && (settings.vorticity > 0.0f || settings.surfaceTension > 0.0f);
}

/// Cells in the hash table for this many particles: a power of two.
std::size_t cellTableSize(std::size_t count);

} // namespace tumble::fluid
