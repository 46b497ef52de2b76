#pragma once

#include "physics/collision/manifold.h"
#include "physics/solver/lanes.h"
#include "physics/solver/movers.h"

namespace tumble::physics {

// Contacts are soft constraints (Catto, "Solver2D", 2024). Two passes per substep act as a spring of their own, and a
// contact that is stiffer than about half of that one no longer damps a stack's vibrations.
inline constexpr float kContactRadiansPerSubstep = 0.9f;
inline constexpr float kContactDampingRatio = 5.0f;
/// A contact's stiffness is this × its effective mass ÷ substep².
inline constexpr float kContactStiffness = kContactRadiansPerSubstep * kContactRadiansPerSubstep;

/// A manifold between two solver slots.
struct Link {
    Manifold* manifold;
    std::uint32_t a;
    std::uint32_t b;
    std::uint8_t points = 0;
    bool rolls = false;
    bool loaded = false; // in the last step
};

/// One direction in which each of eight contacts can push.
struct BatchRow {
    LaneVectors armA, armB;   // torque per unit of impulse
    LaneVectors turnA, turnB; // change of spin per unit of impulse
    Lanes mass;
    Lanes impulse; // in this substep
    // Only the rows along the normal use these.
    Lanes startGap, gap;
    Lanes total; // impulse over the step

    Lanes steady; // the part of the impulse that does not compress the contact
    Lanes lever;  // from the centre of friction
};

/// Eight manifolds that share no dynamic body. Its rows are: one per point, two of sliding friction, one of twisting
/// friction if it has several points, and three of rolling resistance if it rolls.
struct ContactBatch {
    std::array<std::uint32_t, kLanes> a, b;
    std::uint32_t firstLink;
    std::uint32_t firstRow;
    int links;
    int points;
    bool rolls;
    bool idle; // none of its links was loaded, so most passes will find nothing to do
    LaneVectors inverseMassA, inverseMassB;
    LaneVectors normal, tangent, bitangent;
    Lanes friction, rollingArm, pushSpeed;

    Lanes slipRateU, slipRateV; // how fast the slip would change, were the directions not held through the step

    int twistRow() const { return points + 2; }
    int rollingRow() const { return points + (points > 1 ? 3 : 2); }
    int rows() const { return rollingRow() + (rolls ? 3 : 0); }
};

/// What the wide passes work on.
struct BatchView {
    ContactBatch* batches;
    BatchRow* rows;
    const Link* links;
    std::uint32_t linkCount;
    Movers* movers;
    const std::uint8_t* reweighed; // per slot: its weight has changed in this substep
    std::uint32_t firstUnmoved;    // slots from here on are kinematic
    float h;
    float dt;
    float time = 0.0f; // of the substep's middle, since the step began
};

enum class BatchPass : std::uint8_t {
    WarmStart,
    Measure, // the gaps, after bounces have set bodies back
    Solve,   // pushes overlaps apart
    Relax    // after the bodies have moved, takes back the speed that pushing gave them
};

// These run on the widest instructions that the processor has. All give the same bits.
/// Sets up the batches' rows from their manifolds.
void fillBatches(const BatchView& view, std::size_t begin, std::size_t end);
/// Updates the batches in which a body's weight has changed.
void reweighBatches(const BatchView& view, std::size_t begin, std::size_t end);
void runBatches(BatchPass pass, const BatchView& view, std::size_t begin, std::size_t end);

bool hasReweighed(const BatchView& view, const ContactBatch& batch);

/// Colouring leaves the links out of memory order, so a later batch's manifolds are asked for ahead of time.
[[gnu::always_inline]] inline const Link& prefetchLinkAfter(const BatchView& view, std::uint32_t link)
{
    const Link& ahead = view.links[std::min(link + 2 * kLanes, view.linkCount - 1)];
    const Manifold::Point* const points = ahead.manifold->storage.data();
    __builtin_prefetch(ahead.manifold);
    __builtin_prefetch(&ahead.manifold->rollingTorque);
    __builtin_prefetch(&points[0].impulse);
    __builtin_prefetch(&points[ahead.points / 2]);
    __builtin_prefetch(&points[ahead.points - 1].impulse);
    return ahead;
}

/// Copies the solved forces back into the manifolds.
void storeBatch(const BatchView& view, const ContactBatch& batch);

} // namespace tumble::physics
