#pragma once

#include "core/base/jobs.h"
#include "physics/joints/chain_batch.h"
#include "physics/joints/linkage.h"

namespace tumble::physics {

/// Sorts joints into linkages and chains, and solves those that share no dynamic body in parallel.
class JointSolver {
public:
    /// `slotOf` gives each body's solver slot. `bouncy` has a flag for each slot, set if blows may land on it.
    void prepare(std::span<const std::uint32_t> active, Joints& joints, const Bodies& bodies,
                 std::span<const std::uint32_t> slotOf, std::span<const std::uint8_t> bouncy, float h, Jobs& jobs);
    void begin(Movers& movers, float h, Jobs& jobs);
    /// kNoIndex for a slot that is in none, or in pieces.
    std::uint32_t linkageOf(std::uint32_t slot) const { return used_ > 0 ? linkageOf_[slot] : kNoIndex; }
    /// As in Linkage, for blows on at most two linkages. A body that no linkage holds keeps its blow's change.
    bool passOn(std::vector<Blow>& blows, Passing passing, float wholeDt, SpringJolt& jolt);
    void solve(Movers& movers, float h, float wholeDt, Jobs& jobs);
    void store(float h, float dt);
    /// Joints that can break are never batched as chains.
    bool mayBreak() const { return used_ > 0; }

private:
    /// Lists the joints that can be reached from one, nearest first. Returns whether they hold anything twice.
    bool explore(std::uint32_t start, const Joints& joints, const Bodies& bodies);
    Linkage& startLinkage(bool hasLoops);
    void addFamily(bool hasLoops, Joints& joints, const Bodies& bodies, std::span<const std::uint32_t> slotOf, float h);
    void batchChains(Joints& joints, const Bodies& bodies, std::span<const std::uint32_t> slotOf, float h, Jobs& jobs);

    template <class Work>
    void forLinkages(Jobs& jobs, const Work& work);

    std::vector<Linkage> linkages_; // kept from step to step for their memory
    std::size_t used_ = 0;
    std::vector<std::size_t> familyStarts_; // a family is the linkages of one connected set of joints
    std::size_t jointCount_ = 0;
    std::vector<std::uint32_t> order_;
    bool singleFile_ = false; // each joint in `order_` led to one more at most
    std::vector<std::uint64_t> jointVisits_;
    std::vector<std::uint64_t> bodyVisits_;
    std::uint64_t visit_ = 0;
    std::vector<std::uint32_t> parts_;
    std::vector<std::uint32_t> linkageOf_; // by slot

    struct Chain {
        std::size_t first; // in `chainJoints_`
        std::size_t length;
    };

    std::vector<std::uint32_t> chainJoints_;
    std::vector<Chain> chains_;
    std::vector<ChainBatch> batches_;
    std::size_t usedBatches_ = 0;
};

} // namespace tumble::physics
