#pragma once

#include "core/base/particle.h"

#include <span>
#include <string>

// Each particle has a position, a velocity and a radius, as floats in SI units. The time is in the header.

namespace tumble::exchange {

/// Binary and little-endian.
std::string plyOf(std::span<const Particle> particles, double time);

/// VTK's legacy format, binary, as poly data with a vertex for each particle.
std::string vtkOf(std::span<const Particle> particles, double time);

} // namespace tumble::exchange
