#pragma once

#include "physics/collision/patch.h"

#include <optional>

namespace tumble::physics {

/// How shape a is expected to move against shape b during the step.
struct Approach {
    Vec3 travel{0.0f};   // of a's centre of mass against b's, m
    float reach = 0.0f;  // the widest gap that could close, by travel, spin or a push from elsewhere
    bool loaded = false; // the pair carried a force in the last step
};

struct Touch {
    float fraction; // of the travel
    Separation separation;
};

/// Where a straight move first brings the gap within `tolerance`, or its end if it is still closing in by then.
/// Nothing if a passes b by. `start` is the separation before the move.
std::optional<Touch> firstTouch(const Placed& a, const Placed& b, const Separation& start, Vec3 travel,
                                float tolerance);

/// A contact across a gap acts as an endless wall, and would stop a body that is only passing by, or sliding over the
/// seam between two boxes. This gives the meeting that will really happen, or nothing.
std::optional<Touch> realMeeting(const Placed& a, const Placed& b, const Separation& now, Vec3 travel);

/// The patch of a convex shape with another one or with a plane. Returns a lower bound of their gap.
float findConvexPatch(const Placed& a, const Placed& b, const Approach& approach, Patch& patch);

} // namespace tumble::physics
