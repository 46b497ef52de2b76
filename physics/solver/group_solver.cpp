#include "physics/solver/group_solver.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr std::size_t kBodiesPerJob = 512;
constexpr std::size_t kBlocksPerJob = kBodiesPerJob / kLanes;
constexpr std::size_t kMostPairsForDeadImpacts = 128;
constexpr std::size_t kLinksWorthCancelling = 4096;

} // namespace

void GroupSolver::gather(const SolverStep& step, const Group& group)
{
    slotOf_.resize(step.bodies.size(), Movers::kFixed);
    movers_.clear();
    for (const std::uint32_t body : group.bodies) {
        slotOf_[body] = movers_.add(body);
    }
    firstUnmoved_ = static_cast<std::uint32_t>(movers_.size());
    // Each group moves its own copy of the kinematic bodies that it meets.
    const auto slot = [&](std::uint32_t body) {
        if (slotOf_[body] == Movers::kFixed && step.bodies.activity(body) == Activity::Driven) {
            slotOf_[body] = movers_.add(body);
        }
        return slotOf_[body];
    };
    links_.clear();
    makeRoom(links_, group.pairs.size());
    bounces_.clear();
    // Left to the contact solver, a dead blow along a row of bodies rebounds a little. Impacts are exact, but dear.
    const bool few = step.contacts.touching().size() <= kMostPairsForDeadImpacts;
    for (std::size_t at = 0; at < group.pairs.size(); ++at) {
        step.contacts.prefetchAhead(group.pairs, at);
        const std::uint32_t index = group.pairs[at];
        const Pair& pair = step.contacts.touching()[index];
        for (int i = 0; i < pair.manifolds; ++i) {
            links_.push_back({&step.contacts[index][i], slot(pair.bodyA), slot(pair.bodyB), pair.pointsOf(i),
                              pair.rolls, pair.isLoaded(i)});
            if (pair.bounces ||
                (few && step.bodies[pair.bodyA].joints.empty() && step.bodies[pair.bodyB].joints.empty())) {
                bounces_.add(links_.back());
            }
        }
    }
    for (const std::uint32_t joint : group.joints) {
        const auto [a, b] = step.joints.ends()[joint];
        slot(a);
        slot(b == kNoIndex ? a : b);
    }
    movers_.allocate();
}

bool GroupSolver::solve(const SolverStep& step, const Group& group, Jobs& jobs)
{
    const float h = step.dt / static_cast<float>(group.substeps);
    const Bodies& bodies = step.bodies;
    gather(step, group);
    jobs.forEach(movers_.size() - 1, kBodiesPerJob, [&](std::size_t i) {
        const auto slot = static_cast<std::uint32_t>(i + 1);
        const Body& body = bodies[movers_.bodyOf(slot)];
        bodies.prefetchAhead(group.bodies, slot, sizeof(Body));
        if (i < group.joints.size()) {
            prefetchWhole(step.joints.all()[group.joints[i]]);
        }
        movers_.begin(slot, body, step.settings.gravity, h);
    });
    contactSolver_.prepare(links_, movers_, firstUnmoved_, h, step.dt, jobs);
    jointSolver_.prepare(group.joints, step.joints, bodies, slotOf_, bounces_.flagSlots(movers_.size(), firstUnmoved_),
                         h, jobs);
    bounces_.formMeetings(jointSolver_, movers_.size());
    const std::uint32_t held = bodies.contains(step.grab.body) ? slotOf_[step.grab.body.index] : Movers::kFixed;
    // Below the speed that gravity gives in half a step, a bounce is no higher than a resting contact is deep.
    const float leastBounce = glm::length(step.settings.gravity) * std::max(0.5f * step.wholeDt, 2.0f * h) + 1e-4f;

    for (int substep = 0; substep < group.substeps; ++substep) {
        jobs.forRanges(movers_.blocks(), kBlocksPerJob,
                       [&](std::size_t begin, std::size_t end) { movers_.kick(begin, end, bodies, h); });
        if (substep == 0) {
            contactSolver_.run(BatchPass::WarmStart, substep, jobs);
        }
        if (held != Movers::kFixed && held < firstUnmoved_) {
            step.grab.pull(movers_, held, bodies[step.grab.body.index], h);
        }
        jointSolver_.begin(movers_, h, jobs);
        if (bounces_.resolve({movers_, jointSolver_, leastBounce, h, step.wholeDt})) {
            contactSolver_.run(BatchPass::Measure, substep, jobs);
        }
        contactSolver_.run(BatchPass::Solve, substep, jobs);
        jointSolver_.solve(movers_, h, step.wholeDt, jobs);
        jobs.forRanges(movers_.blocks(), kBlocksPerJob, [&](std::size_t begin, std::size_t end) {
            movers_.drift(begin, end, h);
            const std::size_t last = links_.empty() ? 0 : std::min(end * kLanes, movers_.size());
            for (auto slot = static_cast<std::uint32_t>(begin * kLanes); slot < last; ++slot) {
                if (movers_.needsReweighing(slot) && contactSolver_.touches(slot)) {
                    movers_.reweigh(slot, bodies[movers_.bodyOf(slot)], h);
                    contactSolver_.markReweighed(slot);
                }
            }
        });
        contactSolver_.reweigh(jobs);
        contactSolver_.run(BatchPass::Relax, substep, jobs);
        if (links_.size() >= kLinksWorthCancelling && step.goesOn && !step.goesOn()) {
            break;
        }
    }
    finish(step, group, h, jobs);
    return jointSolver_.mayBreak() && std::any_of(group.joints.begin(), group.joints.end(),
                                                  [&](std::uint32_t joint) { return step.joints.all()[joint].broken; });
}

void GroupSolver::finish(const SolverStep& step, const Group& group, float h, Jobs& jobs)
{
    contactSolver_.store(jobs);
    bounces_.store();
    jointSolver_.store(h, step.dt);
    jobs.forEach(group.bodies.size(), kBodiesPerJob, [&](std::size_t i) {
        const std::uint32_t index = group.bodies[i];
        step.bodies.prefetchAhead(group.bodies, i, sizeof(Body));
        step.bodies.prefetchCollidersAhead(group.bodies, i, sizeof(Collider));
        Body& body = step.bodies[index];
        const Vec3 expected = step.dt * body.velocity;
        const bool finite = movers_.finish(slotOf_[index], body, h);
        group.outcomes[i] = {.failed = !finite,
                             .strayed = finite && body.strayedFrom(expected),
                             .fast = body.isNearSpeedCap(step.settings.maxSpeed) || body.speedCapped};
        Islands::trackRest(body, step.dt);
        step.bodies.placeColliders(index);
    });
    for (std::uint32_t slot = 1; slot < movers_.size(); ++slot) {
        slotOf_[movers_.bodyOf(slot)] = Movers::kFixed;
    }
}

} // namespace tumble::physics
