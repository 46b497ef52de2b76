#pragma once

#include "physics/solver/movers.h"

namespace tumble::physics {

/// An impulse on a solver slot, at and about its centre, and the change of motion that it ends up with.
struct Blow {
    std::uint32_t slot = Movers::kFixed;
    Rates impulse{};
    Rates change{};
};

/// Sums over springs, each weighed by its stiffness, of how a blow changes the rate at which they stretch.
struct SpringJolt {
    double squared = 0.0; // the change, squared
    double onward = 0.0;  // the change × the rate after it
};

enum class Passing : std::uint8_t {
    Trial, // joints only say how they would pass the blows on
    Proof, // one that cannot bear them breaks, or leaves its limit
    Real   // they take the load
};

} // namespace tumble::physics
