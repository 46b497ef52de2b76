#pragma once

#include "physics/joints/joint_solver.h"
#include "physics/solver/contact_batch.h"

namespace tumble::physics {

/// A manifold that may bounce, and what its points have taken in the step.
struct Bouncy {
    Link link;
    std::array<float, Patch::kMostKept> impulses{};
    std::array<std::uint32_t, 3> order{}; // the two things that meet, and then as it was added
};

/// A blow between two things, each a body or a linkage, at all the points that meet at one instant: compression,
/// restitution by Poisson's rule, then friction. It is kept from one to the next for its memory.
class Impact {
public:
    struct Setting {
        Movers& movers;
        JointSolver& joints;
        float leastSpeed; // slower meetings are left to the contact solver
        float h;
        float wholeDt;
    };

    /// Resolves the first that happens among these manifolds in the substep. False if none does.
    bool resolve(std::span<Bouncy> among, const Setting& setting);
    /// Every slot that it has moved.
    std::span<const Blow> blows() const { return blows_; }

private:
    /// A unit impulse on b at a point, and the opposite on a.
    struct Push {
        std::size_t a = 0; // among the struck
        std::size_t b = 0;
        Vec3 anchorA{0.0f};
        Vec3 anchorB{0.0f};
        Vec3 direction{0.0f};
        Bouncy* bouncy = nullptr;
        int point = 0;
        std::size_t firstChange = 0; // in `changes_`, which has one for each of the struck
        float mass = 0.0f;
        float impulse = 0.0f;
        float trial = 0.0f;
    };

    bool find(std::span<Bouncy> among, const Setting& setting);
    std::size_t enlist(std::uint32_t slot, const Setting& setting);
    void solve(const Setting& setting);
    void repaySprings(const Setting& setting);
    void shareEvenly();
    void compress();
    void rub(std::span<const Push> ofManifold, const Setting& setting);
    void weigh(Push& push, const Setting& setting);
    bool pass(std::span<const Rates> impulses, Passing passing, const Setting& setting);
    void apply(const Push& push, float impulse);
    static float speedOf(const Push& push, std::span<const Rates> rates);
    static void give(const Push& push, float impulse, std::span<Rates> impulses);

    float time_ = 0.0f;
    SpringJolt jolt_; // of the last passing
    std::vector<Push> pushes_;
    // These five go by the struck slots.
    std::vector<std::uint32_t> struck_;
    std::vector<Rates> start_;
    std::vector<Rates> now_;
    std::vector<Rates> given_;
    std::vector<Rates> scratch_;
    std::vector<Rates> changes_;
    std::vector<Blow> blows_;
};

} // namespace tumble::physics
