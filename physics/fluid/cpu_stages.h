#pragma once

#include "physics/fluid/step_plan.h"

#include <atomic>

namespace tumble::fluid::stages {

using glm::abs, glm::clamp, glm::cross, glm::dot, glm::floor, glm::length, glm::max, glm::min, glm::mix, glm::normalize;
using glm::transpose;
using std::cos, std::sin, std::sqrt;

/// The shaders' functions, with what are globals there as members here. They change nothing but the tallies, so threads
/// may share one.
class CpuStages {
public:
    CpuStages(const Constants& substep, const SolidSet& set, std::span<const ForceField> forceFields = {},
              std::span<int> tallies = {})
        : constants(substep), solids(set.solids), bodies(set.bodies), solidGrid(set.grid), fields_(set.fields),
          forceFields_(forceFields), tallies_(tallies)
    {
    }

#include "physics/fluid/stages/bodies.inl"
#include "physics/fluid/stages/distance.inl"
#include "physics/fluid/stages/gaps.inl"
#include "physics/fluid/stages/layers.inl"
#include "physics/fluid/stages/particle.inl"
#include "physics/fluid/stages/primitives.inl"
#include "physics/fluid/stages/spines.inl"
#include "physics/fluid/stages/tallies.inl"
#include "physics/fluid/stages/walls.inl"

    const Constants constants;
    const std::span<const PackedSolid> solids;

private:
    static bool anyLane(bool condition) { return condition; }
    static float pick(bool condition, float yes, float no) { return condition ? yes : no; }
    static Vec3 pick(bool condition, Vec3 yes, Vec3 no) { return condition ? yes : no; }

    // As on a GPU, not-a-number becomes `low`, so a run that has blown up still reads within its tables.
    static float clamp(float x, float low, float high) { return x >= low ? min(x, high) : low; }
    static Vec3 clamp(Vec3 x, float low, float high) { return clamp(x, Vec3(low), Vec3(high)); }
    static Vec3 clamp(Vec3 x, Vec3 low, Vec3 high)
    {
        return {clamp(x.x, low.x, high.x), clamp(x.y, low.y, high.y), clamp(x.z, low.z, high.z)};
    }

    float voxelAt(int s, ivec3 place) const { return fields_[solids[s].field]->at(place.x, place.y, place.z); }
    float filteredAt(int s, vec3 place) { return blendedAt(s, place); }
    FieldEffect forceFieldsOn(Motion at) const { return effectOf(forceFields_, at.position, at.velocity); }
    int tallyAt(int index) const { return tallies_[index]; }
    void addToTally(int index, int amount) const
    {
        std::atomic_ref(tallies_[index]).fetch_add(amount, std::memory_order_relaxed);
    }
    void raiseTally(int index, int value) const
    {
        const std::atomic_ref tally(tallies_[index]);
        int seen = tally.load(std::memory_order_relaxed);
        while (seen < value && !tally.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
        }
    }

    std::span<const PackedBody> bodies;
    std::span<const int> solidGrid;
    std::span<const std::shared_ptr<const DistanceField>> fields_;
    std::span<const ForceField> forceFields_;
    std::span<int> tallies_;
};

} // namespace tumble::fluid::stages
