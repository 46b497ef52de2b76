#include "physics/joints/joint_solver.h"

#include <algorithm>

namespace tumble::physics {

bool JointSolver::explore(std::uint32_t start, const Joints& joints, const Bodies& bodies)
{
    jointVisits_[start] = ++visit_;
    order_.assign(1, start);
    std::size_t members = 0;
    bool grounded = false;
    bool locked = false;
    singleFile_ = true;
    for (std::size_t next = 0; next < order_.size(); ++next) {
        singleFile_ = singleFile_ && next + 1 == order_.size();
        const auto [a, b] = joints.ends()[order_[next]];
        for (const std::uint32_t body : {a, b}) {
            if (body == kNoIndex || bodies.activity(body) != Activity::Awake) {
                grounded = true;
            } else if (std::exchange(bodyVisits_[body], visit_) != visit_) {
                ++members;
                locked = locked || bodies[body].hasLocks();
                for (const std::uint32_t joint : bodies[body].joints) {
                    if (joints.ends()[joint].first != kNoIndex &&
                        std::exchange(jointVisits_[joint], visit_) != visit_) {
                        order_.push_back(joint);
                    }
                }
            }
        }
    }
    return locked || order_.size() >= members + (grounded ? 1 : 0);
}

Linkage& JointSolver::startLinkage(bool hasLoops)
{
    growTo(linkages_, used_ + 1);
    linkages_[used_].clear(hasLoops);
    return linkages_[used_++];
}

void JointSolver::prepare(std::span<const std::uint32_t> active, Joints& joints, const Bodies& bodies,
                          std::span<const std::uint32_t> slotOf, std::span<const std::uint8_t> bouncy, float h,
                          Jobs& jobs)
{
    used_ = 0;
    usedBatches_ = 0;
    jointCount_ = 0;
    chains_.clear();
    chainJoints_.clear();
    familyStarts_.assign(1, 0);
    if (active.empty()) {
        return;
    }
    const std::uint64_t firstVisit = visit_ + 1;
    growTo(jointVisits_, joints.all().size());
    growTo(bodyVisits_, bodies.size());
    parts_.assign(bouncy.size(), kNoIndex);
    const auto mayBeStruck = [&](std::uint32_t joint) {
        const auto [a, b] = joints.ends()[joint];
        return bouncy[slotOf[a]] != 0 || (b != kNoIndex && bouncy[slotOf[b]] != 0);
    };
    for (const std::uint32_t start : active) {
        if (jointVisits_[start] >= firstVisit) {
            continue;
        }
        // Breadth first from a far end, then reversed, keeps the matrix narrow (reverse Cuthill–McKee).
        const bool hasLoops = explore(start, joints, bodies);
        if (singleFile_) {
            std::reverse(order_.begin(), order_.end());
        } else {
            explore(order_.back(), joints, bodies);
        }
        if (!hasLoops && ChainBatch::suits(order_, joints) && std::ranges::none_of(order_, mayBeStruck)) {
            chains_.push_back({chainJoints_.size(), order_.size()});
            chainJoints_.insert(chainJoints_.end(), order_.begin(), order_.end());
        } else {
            addFamily(hasLoops, joints, bodies, slotOf, h);
        }
    }
    batchChains(joints, bodies, slotOf, h, jobs);
    linkageOf_.assign(bouncy.size(), kNoIndex);
    for (std::uint32_t i = 0; i < used_; ++i) {
        linkages_[i].claim(linkageOf_, i);
    }
}

void JointSolver::addFamily(bool hasLoops, Joints& joints, const Bodies& bodies, std::span<const std::uint32_t> slotOf,
                            float h)
{
    Linkage* linkage = &startLinkage(hasLoops);
    std::for_each(order_.rbegin(), order_.rend(), [&](std::uint32_t index) {
        while (!linkage->add(joints.all()[index], bodies, slotOf, parts_)) {
            linkage->close(parts_, h);
            linkage->markAsPiece();
            linkage = &startLinkage(true);
            linkage->markAsPiece();
        }
    });
    linkage->close(parts_, h);
    familyStarts_.push_back(used_);
    jointCount_ += order_.size();
}

void JointSolver::batchChains(Joints& joints, const Bodies& bodies, std::span<const std::uint32_t> slotOf, float h,
                              Jobs& jobs)
{
    // A batch is as long as its longest chain.
    std::sort(chains_.begin(), chains_.end(),
              [](Chain a, Chain b) { return std::pair(b.length, a.first) < std::pair(a.length, b.first); });
    usedBatches_ = (chains_.size() + kLanes - 1) / kLanes;
    growTo(batches_, usedBatches_);
    jobs.forEach(usedBatches_, 1, [&](std::size_t batch) {
        batches_[batch].reset(chains_[batch * kLanes].length);
        for (std::size_t i = batch * kLanes; i < std::min((batch + 1) * kLanes, chains_.size()); ++i) {
            batches_[batch].add(std::span(chainJoints_).subspan(chains_[i].first, chains_[i].length), joints, bodies,
                                slotOf, h);
        }
    });
}

template <class Work>
void JointSolver::forLinkages(Jobs& jobs, const Work& work)
{
    constexpr std::size_t kJointsPerJob = 64;
    const std::size_t families = familyStarts_.size() - 1;
    jobs.forEach(families, 1 + kJointsPerJob * families / (jointCount_ + 1), [&](std::size_t family) {
        for (std::size_t i = familyStarts_[family]; i < familyStarts_[family + 1]; ++i) {
            work(linkages_[i]);
        }
    });
}

void JointSolver::begin(Movers& movers, float h, Jobs& jobs)
{
    forLinkages(jobs, [&](Linkage& linkage) { linkage.begin(movers, h); });
    jobs.forEach(usedBatches_, 1, [&](std::size_t i) { batches_[i].begin(movers, h); });
}

bool JointSolver::passOn(std::vector<Blow>& blows, Passing passing, float wholeDt, SpringJolt& jolt)
{
    std::array<std::uint32_t, 2> struck{kNoIndex, kNoIndex};
    for (const Blow& blow : blows) {
        if (const std::uint32_t linkage = linkageOf(blow.slot); linkage != kNoIndex && linkage != struck[0]) {
            struck[struck[0] == kNoIndex ? 0 : 1] = linkage;
        }
    }
    return std::ranges::all_of(struck, [&](std::uint32_t linkage) {
        return linkage == kNoIndex || linkages_[linkage].passOn(blows, passing, wholeDt, jolt);
    });
}

void JointSolver::solve(Movers& movers, float h, float wholeDt, Jobs& jobs)
{
    forLinkages(jobs, [&](Linkage& linkage) { linkage.solve(movers, h, wholeDt); });
    jobs.forEach(usedBatches_, 1, [&](std::size_t i) { batches_[i].solve(movers, h); });
}

void JointSolver::store(float h, float dt)
{
    std::for_each_n(linkages_.begin(), used_, [&](Linkage& linkage) { linkage.store(h, dt); });
    std::for_each_n(batches_.begin(), usedBatches_, [&](const ChainBatch& batch) { batch.store(h, dt); });
}

} // namespace tumble::physics
