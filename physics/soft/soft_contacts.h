#pragma once

#include "core/base/jobs.h"
#include "physics/soft/blend.h"
#include "physics/soft/soft_body.h"

#include <functional>

namespace tumble::physics {

/// The contacts of cloth and rope with themselves and each other, through one step: points against triangles,
/// creases against creases, and a rope's segments against other segments and the sides of triangles.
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
        float overlap = 0.0f; // when it was found, which takes the rest of the step to undo
        float impulse = 0.0f;
        float lastDistance = kInfinity;
    };

    /// The bodies share one origin. A search, which may take seconds, finds nothing if `goesOn` says no during it.
    SoftContacts(std::span<SoftBody* const> softs, std::function<bool()> goesOn);

    /// `remaining` is the time to the end of the step, this substep included. `crushable` says that a dynamic body is
    /// near.
    void solve(float h, float remaining, bool crushable, Jobs& jobs);

private:
    /// Whether a point has left the path along which its contacts were found.
    bool hasStrayed(float elapsed) const;
    void search(float dt, Jobs& jobs);

    std::span<SoftBody* const> softs_;
    std::function<bool()> goesOn_; // may be empty
    std::vector<Contact> contacts_;
    std::vector<std::vector<SoftPoint>> searched_; // each body's points at the last search
    float horizon_ = 0.0f;                         // the time that remained then
};

} // namespace tumble::physics
