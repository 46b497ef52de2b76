#pragma once

#include "core/base/math.h"

#include <cstdint>
#include <span>

namespace tumble {

/// The names that are shared with GLSL.
namespace force {

using glm::vec3;
using uint = std::uint32_t;

#include "core/base/force_field_types.inl"

static_assert(sizeof(ForceField) == 112);

} // namespace force

using force::FieldEffect;
using force::ForceField;

/// What the fields do to something at this place and velocity, `ahead` seconds into their step. An explosion is an
/// acceleration that lasts for that one step. Fields that ride on the body `spared` are left out.
FieldEffect effectOf(std::span<const ForceField> fields, Vec3 position, Vec3 velocity, float ahead = 0.0f,
                     std::uint32_t spared = force::kNoCarrier);

/// In J/kg. Zero outside the region, and for all but attractors.
double potentialOf(const ForceField& field, Vec3 position);

/// About the most acceleration that the field gives to something at rest in the box. It leaves out a wind's drag.
float strongestPull(const ForceField& field, const Aabb& box);

} // namespace tumble
