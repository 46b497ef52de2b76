#pragma once

#include "physics/solver/lanes.h"

#include <cstdint>
#include <span>

namespace tumble::physics {

/// Laid out for two 16-byte loads.
struct alignas(32) SoftPoint {
    Vec3 position{0.0f};
    float lightness = 0.0f; // inverse inertia, 1/kg
    Vec3 velocity{0.0f};
    float need = 0.0f; // N/m: a substep of h is stable if its inertia is at least need × h²
};

/// A point of each thread in a batch, and the link from there to the next.
struct Stitch {
    std::array<std::uint32_t, kLanes> points{};
    Lanes rest{};       // m
    Lanes compliance{}; // m/N; zero where there is no link
    Lanes bending{};    // N·m per radian at the point; zero where the thread does not run through it
    Lanes restBend{};   // rad
    Lanes stretch{};    // m, of the fibre itself: it leaves out what a substep has not yet mended
    Lanes forgiven{};   // m of what is unmended, which is let out slowly
    Lanes lightness{};  // of the link's two points in the last substep
};

struct ThreadStep {
    float h = 0.0f;
    float buckling = 0.0f;  // the most that a link can push with, N
    float creepTime = 0.0f; // s: a fibre is a spring beside a damper, with this time constant
    bool bends = false;
};

/// Changes the velocities so that each thread of the batch keeps its length and its shape through the substep.
void pullThreads(std::span<Stitch> batch, SoftPoint* points, const ThreadStep& step);

} // namespace tumble::physics
