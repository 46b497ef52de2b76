#pragma once

#include "physics/collision/contacts.h"

namespace tumble::physics {

/// Contacts are found along each body's expected path. This catches the bodies that left that path within the step,
/// after a blow or by spinning, and sets them back to where they first ran into something.
class Sweeps {
public:
    void stopStrays(std::span<const std::uint32_t> strays, Bodies& bodies, const Joints& joints,
                    const BroadPhase& broadPhase, const Contacts& contacts, Jobs& jobs);

private:
    struct Stop {
        std::uint32_t body = kNoIndex;
        std::uint32_t obstacle = kNoIndex;
        float fraction = 1.0f;
    };

    void listStrays(std::span<const std::uint32_t> strays, const Bodies& bodies, const Contacts& contacts);

    std::vector<std::uint8_t> strayed_;
    std::vector<Stop> stops_;
};

} // namespace tumble::physics
