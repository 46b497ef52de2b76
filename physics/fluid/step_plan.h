#pragma once

#include "physics/fluid/particle_solver.h"

namespace tumble::fluid {

/// The names that the code in stages/ shares with GLSL.
namespace stages {

using glm::ivec2, glm::ivec3, glm::ivec4, glm::vec3, glm::vec4;
using uint = std::uint32_t;

#include "physics/fluid/stages/types.inl"

struct Constants {
#include "physics/fluid/stages/constants.inl"
};

static_assert(sizeof(PackedSolid) == 144);

} // namespace stages

/// Where the particles are and how fast the fastest is.
struct Extent {
    Aabb bounds;
    float speed = 0.0f;
};

/// The solids that the fluid can reach in one step, and a grid that says which are where.
struct SolidSet {
    /// Moving solids, then still ones, then planes. The last has the last word, so a particle that is squeezed goes
    /// into the body that presses on it and not through the tank.
    std::vector<stages::PackedSolid> solids;
    std::vector<std::shared_ptr<const DistanceField>> fields;
    std::vector<int> grid; // an offset into this vector per cell and one more, then the solids of each cell
    Vec3 gridOrigin{0.0f};
    float gridCellsPerMetre = 0.0f;
    glm::ivec3 gridSize{1};
    int planeCount = 0;
    float speed = 0.0f; // of the fastest point of any of them

    /// Takes those that come within `margin` of the region during the last `dt` seconds.
    SolidSet(std::span<const Solid> all, const Aabb& region, float margin, float dt);

    /// Fills in the members that describe the set.
    void describe(stages::Constants& constants) const;
};

struct Substep {
    stages::Constants constants;
    bool regroups = false; // sorts the particles, lists their neighbours and applies viscosity first
};

/// Everything that both solvers decide before a step. It depends on the state alone, so a restored run repeats.
struct StepPlan {
    StepPlan(const Settings& settings, std::size_t count, const Extent& extent, float dt, std::span<const Solid> all,
             std::span<const ForceField> fields = {});

    SolidSet solids;
    std::vector<Substep> substeps;
};

/// Cells in the hash table for this many particles: a power of two.
std::size_t cellTableSize(std::size_t count);

} // namespace tumble::fluid
