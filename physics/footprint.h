#pragma once

#include "physics/world.h"

// What a recording needs to know of a world.

namespace tumble::physics {

/// About how much memory a copy takes.
std::size_t bytesOf(const World& world);

/// Of the places and speeds of the bodies that the last step moved. Unlike World::addTo, it costs little beside a step.
std::uint64_t fingerprintOf(const World& world);

} // namespace tumble::physics
