#pragma once

#include "physics/solver/movers.h"

namespace tumble::physics {

/// An impulse on a solver slot, at and about its centre, and the change of motion that it ends up with.
struct Blow {
    std::uint32_t slot = Movers::kFixed;
    Rates impulse{};
    Rates change{};
};

enum class Passing : std::uint8_t {
    Trial, // joints only say how they would pass the blows on
    Proof, // one that cannot bear them breaks, or leaves its limit
    Real   // they take the load
};

} // namespace tumble::physics
