#pragma once

#include "physics/solver/movers.h"

namespace tumble::physics {

/// A critically damped spring from a point of a body to a target.
struct Grab {
    BodyId body{};
    Vec3 localPoint{0.0f};
    Vec3 target{0.0f};

    void pull(Movers& movers, std::uint32_t slot, const Body& held, float h) const;
};

} // namespace tumble::physics
