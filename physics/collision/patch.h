#pragma once

#include "physics/collision/separation.h"

namespace tumble::physics {

/// Where two shapes touch, or soon will: points that share a normal.
struct Patch {
    static constexpr int kMostKept = 4;
    static constexpr int kCapacity = 2 * Feature::kCapacity + kMostKept + 1;

    struct Point {
        Vec3 onA;
        float gap; // to b along the normal; negative for an overlap
    };

    Vec3 normal{0.0f}; // from a to b
    Vec3 lead{0.0f};   // how far a was carried along its path to find the patch; the points are where it is now
    int count = 0;
    std::array<Point, kCapacity> points;

    void add(Vec3 onA, float gap) { points[count++] = {onA, gap}; }
    float leastGap() const;

    /// Keeps the deepest point and those that span the most area with it. `size` is the pair's.
    void reduce(float size);

    /// Brings a patch that was found with a moved by `offset` back to where a really is.
    void takeBack(Vec3 offset);
};

/// Adds the places within `reach` where two features face each other along the patch's normal. `slack` widens them.
void clipFeatures(const Feature& a, const Feature& b, float reach, float slack, Patch& patch);

/// The patch of two shapes with this separation; it has no points when they are out of reach.
void findPatch(const Placed& a, const Placed& b, const Separation& separation, float reach, Patch& patch);

} // namespace tumble::physics
