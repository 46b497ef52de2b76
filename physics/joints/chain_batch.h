#pragma once

#include "physics/joints/joints.h"
#include "physics/solver/lanes.h"
#include "physics/solver/movers.h"

namespace tumble::physics {

/// Up to eight open chains of ball joints, one per SIMD lane. They obey the same equations as a Linkage, but their
/// matrix is a band of 3 × 3 blocks, which is solved many times faster. Joint i holds node i to node i + 1.
struct ChainBatch {
    struct Node {
        std::array<std::uint32_t, kLanes> slots;
        Lanes inverseMass;
        LaneMatrices localInverseInertia;
        LaneVectors localBack, localFront; // arms to the joints before and after it
        Lanes backSwing, frontSwing;       // see Leverage

        // For one substep.
        LaneVectors moved, back, front;
        LaneMatrices inverseInertia;
        LaneVectors velocity, spin;
        LaneVectors addedVelocity, addedSpin;
    };

    struct Span {
        std::array<Joint*, kLanes> joints; // none past the end of a shorter chain
        Lanes used;                        // 1 or 0
        Lanes sign;                        // -1 where the joint's body a is the earlier node
        LaneVectors between;               // the nodes' centres as the step began
        LaneVectors impulse, total;        // on the later node
        Lanes totalSize;

        // For one substep.
        LaneVectors target, offset, change;
        LaneMatrices lower, inversePivot;
    };

    /// Whether joints that follow each other in this order make such a chain, and one that floats can solve.
    static bool suits(std::span<const std::uint32_t> order, const Joints& joints);

    void reset(std::size_t longest);
    void add(std::span<const std::uint32_t> order, Joints& joints, const Bodies& bodies,
             std::span<const std::uint32_t> slotOf, float h);

    // As in Linkage.
    void begin(Movers& movers, float h);
    void solve(Movers& movers, float h);
    void store(float h, float dt) const;

    int chains = 0;
    std::vector<Node> nodes;
    std::vector<Span> spans;
};

} // namespace tumble::physics
