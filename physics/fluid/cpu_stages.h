#pragma once

#include "physics/fluid/step_plan.h"

namespace tumble::fluid::stages {

using glm::abs, glm::clamp, glm::cross, glm::dot, glm::floor, glm::length, glm::max, glm::min, glm::mix, glm::normalize;
using std::cos, std::sin, std::sqrt;

/// The shaders' functions, with what are globals there as members here. They change nothing, so threads may share one.
class CpuStages {
public:
    CpuStages(const Constants& substep, const SolidSet& set, std::span<const ForceField> forceFields = {})
        : constants(substep), solids(set.solids), solidGrid(set.grid), fields_(set.fields), forceFields_(forceFields)
    {
    }

#include "physics/fluid/stages/distance.inl"
#include "physics/fluid/stages/particle.inl"

    const Constants constants;

private:
    float voxelAt(int s, ivec3 place) const { return fields_[solids[s].field]->at(place.x, place.y, place.z); }
    FieldEffect forceFieldsOn(Motion at) const { return effectOf(forceFields_, at.position, at.velocity); }

    std::span<const PackedSolid> solids;
    std::span<const int> solidGrid;
    std::span<const std::shared_ptr<const DistanceField>> fields_;
    std::span<const ForceField> forceFields_;
};

} // namespace tumble::fluid::stages
