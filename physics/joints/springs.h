#pragma once

#include "physics/joints/joints.h"

namespace tumble::physics {

/// J. Nothing for any other kind of joint.
double energyIn(const Joint& joint, const Bodies& bodies);

/// In all the springs on a body, J.
double springEnergyOn(std::uint32_t body, const Joints& joints, const Bodies& bodies);

/// Roughly, within `dt`.
Lunge lungeOf(std::uint32_t body, const Joints& joints, const Bodies& bodies, float dt);

} // namespace tumble::physics
