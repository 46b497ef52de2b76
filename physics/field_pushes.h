#pragma once

#include "core/base/force_field.h"
#include "physics/world.h"

namespace tumble::physics {

/// Gives the dynamic bodies what the fields will do to them in the next step, at their centres of mass. Bodies on which
/// no field acts are left alone, and may sleep.
void pushByFields(World& world, std::span<const ForceField> fields, float airDensity, float dt);

/// A force at a point, both in world space, that turns with its body through the next step.
void pushByThrust(World& world, BodyId body, Vec3 thrust, Vec3 point, float dt);

/// Of the dynamic bodies in the attractors, in J.
double potentialIn(const World& world, std::span<const ForceField> fields);

} // namespace tumble::physics
