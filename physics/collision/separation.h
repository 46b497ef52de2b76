#pragma once

#include "physics/shapes/placed.h"

namespace tumble::physics {

/// How two convex shapes lie to each other.
struct Separation {
    Vec3 normal{0.0f, 1.0f, 0.0f}; // from a to b
    float distance = kInfinity;    // the gap along the normal; negative for an overlap
    Vec3 pointA{0.0f};             // the point of a that is nearest to b, or deepest in it
    bool hasPoint = true;          // a face axis of the separating axis test gives none
    bool cornerToCorner = false;   // the shapes only brush along an edge of each, so neither blocks the other
};

/// Overlaps under this share of a pair's size are brushes, not blows.
inline constexpr float kGrazeShare = 0.01f;

/// `a` is a bounded convex shape; `b` is one too, or a plane. An overlap's depth is the least move that ends it. A gap
/// between polytopes is a lower bound, and so is the result for any gap wider than `reach`.
Separation separate(const Placed& a, const Placed& b, float reach = kInfinity);

/// Exact for any two bounded convex shapes, by GJK and EPA.
Separation separateByGjk(const Placed& a, const Placed& b, float reach = kInfinity);

/// The separating axis test. It is quadratic in the edges, so more detailed hulls go to GJK.
inline constexpr std::size_t kMostSatVertices = 32;
Separation separateBoxes(const Placed& a, const Placed& b, float reach);
Separation separatePolytopes(const Placed& a, const Placed& b, float reach);

/// The nearest points of two lines, each given by its middle and the vector from there to one end.
std::pair<Vec3, Vec3> nearestPoints(Vec3 middleA, Vec3 halfA, Vec3 middleB, Vec3 halfB);

} // namespace tumble::physics
