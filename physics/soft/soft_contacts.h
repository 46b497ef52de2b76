#pragma once

#include "core/base/jobs.h"
#include "physics/soft/blend.h"
#include "physics/soft/soft_body.h"

namespace tumble::physics {

/// The contacts of cloth and rope with themselves and each other, through one step: points against triangles, and a
/// rope's segments against other segments and the sides of triangles.
class SoftContacts {
public:
    struct Contact {
        Blend<4> way;          // from the nearest place of one to that of the other
        bool crossing = false; // of two segments; else of a point and a triangle
        float distance = 0.0f; // to keep, m
        float friction = 0.0f;
        Vec3 normal{0.0f};
        Vec3 seen{0.0f};
        float trustSquared = 0.0f;
        float overlap = 0.0f; // at the start of the step, which takes all of the step to undo
        float impulse = 0.0f;
    };

    /// The bodies share one origin.
    SoftContacts(std::span<SoftBody* const> softs, float dt, Jobs& jobs);

    /// `left` is the share of the step that remains after this substep.
    void solve(float h, float left);

private:
    std::vector<Contact> contacts_;
};

} // namespace tumble::physics
