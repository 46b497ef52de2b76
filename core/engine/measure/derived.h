#pragma once

#include "core/engine/simulation.h"

// Quantities of the report that follow from a run's state.

namespace tumble::engine {

/// The potential is that of gravity alone, zero at the origin.
physics::Energy energyOf(const physics::World& world, physics::BodyId body);

/// Of the rigid bodies.
Vec3 totalMomentum(const Simulation& simulation);

/// The sum of what other bodies pressed and rubbed on it with in the last step.
Vec3 contactForceOn(const Simulation& simulation, physics::BodyId body);

/// How fast a joint's coordinate grows, in rad/s or m/s.
float rateOf(const physics::JointDef& def, const physics::JointState& state, const physics::World& world);

/// The least turn that takes one to the other, from 0 to 180.
float degreesBetween(Quat a, Quat b);

} // namespace tumble::engine
