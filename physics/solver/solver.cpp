#include "physics/solver/solver.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace tumble::physics {
namespace {

constexpr int kBodiesPerGroup = 256; // about what stays in a core's cache through a step
constexpr int kBodiesWorthSharing = 1024;

} // namespace

void Solver::solve(const SolverStep& step, Jobs& jobs)
{
    formGroups(step);
    fillGroups(step);

    // A large group is shared among the threads. Small ones are dealt out whole.
    const auto isLarge = [](const Plan& plan) { return plan.bodies >= kBodiesWorthSharing; };
    const auto small = static_cast<std::size_t>(std::count_if(plans_.begin(), plans_.end(), std::not_fn(isLarge)));
    const std::size_t hands = std::clamp<std::size_t>(small, 1, jobs.threads());
    growTo(solvers_, hands);
    for (std::size_t i = 0; i < plans_.size(); ++i) {
        if (isLarge(plans_[i])) {
            plans_[i].broke = solvers_[0].solve(step, group(i), jobs);
        }
    }
    jobs.forEach(hands, 1, [&](std::size_t hand) {
        for (std::size_t i = 0, dealt = 0; i < plans_.size(); ++i) {
            if (!isLarge(plans_[i]) && dealt++ % hands == hand) {
                plans_[i].broke = solvers_[hand].solve(step, group(i), oneThread_);
            }
        }
    });
    report(step);
    moveKinematic(step);
}

void Solver::formGroups(const SolverStep& step)
{
    plans_.clear();
    groupOfIsland_.resize(step.islands.count());
    std::array<std::uint32_t, Islands::kLevels> open;
    open.fill(kNoIndex);
    for (std::uint32_t island = 0; island < step.islands.count(); ++island) {
        const int level = step.islands.levelOf(island);
        if (open[level] == kNoIndex) {
            open[level] = static_cast<std::uint32_t>(plans_.size());
            plans_.push_back({step.settings.substeps << level});
        }
        groupOfIsland_[island] = open[level];
        Plan& plan = plans_[open[level]];
        plan.bodies += step.islands.sizeOf(island);
        ++plan.islands;
        // Chains are solved one per lane, so a group waits for a whole number of batches.
        if (plan.bodies >= kBodiesPerGroup && (plan.islands % kLanes == 0 || step.joints.all().empty())) {
            open[level] = kNoIndex;
        }
    }
}

template <class Ends>
void Solver::Sorted::fill(const Solver& solver, const SolverStep& step, std::size_t count, const Ends& endsOf)
{
    const auto isAwake = [&](std::uint32_t body) {
        return body != kNoIndex && step.bodies.activity(body) == Activity::Awake;
    };
    starts.assign(solver.plans_.size() + 2, 0);
    growTo(groups, count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [a, b] = endsOf(i);
        groups[i] =
            isAwake(a) || isAwake(b) ? solver.groupOfIsland_[step.islands.islandOf(isAwake(a) ? a : b)] : kNoIndex;
        if (groups[i] != kNoIndex) {
            ++starts[groups[i] + 2];
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    makeRoom(items, starts.back());
    items.resize(starts.back());
    for (std::uint32_t i = 0; i < count; ++i) {
        if (groups[i] != kNoIndex) {
            items[starts[groups[i] + 1]++] = i;
        }
    }
}

void Solver::fillGroups(const SolverStep& step)
{
    using Ends = Joints::Ends;
    const std::span<const std::uint32_t> moving = step.bodies.moving();
    bodies_.fill(*this, step, moving.size(), [&](std::size_t i) { return Ends(moving[i], kNoIndex); });
    for (std::uint32_t& item : bodies_.items) {
        item = moving[item];
    }
    const std::span<const Pair> pairs = step.contacts.touching();
    pairs_.fill(*this, step, pairs.size(), [&](std::size_t i) { return Ends(pairs[i].bodyA, pairs[i].bodyB); });
    const std::span<const Ends> joints = step.joints.ends();
    joints_.fill(*this, step, joints.size(), [&](std::size_t i) { return joints[i]; });
    growTo(outcomes_, bodies_.items.size());
}

Group Solver::group(std::size_t index)
{
    const std::span<const std::uint32_t> bodies = bodies_.of(index);
    return {plans_[index].substeps, bodies, pairs_.of(index), joints_.of(index),
            std::span(outcomes_).subspan(bodies_.starts[index], bodies.size())};
}

void Solver::report(const SolverStep& step)
{
    strays_.clear();
    fast_.clear();
    for (std::size_t i = 0; i < bodies_.items.size(); ++i) {
        const std::uint32_t body = bodies_.items[i];
        if (outcomes_[i].failed) {
            step.bodies.freeze(body);
            step.events.push_back({Event::Kind::BodyFrozen, step.bodies[body].tag});
            continue;
        }
        if (outcomes_[i].strayed) {
            strays_.push_back(body);
        }
        if (outcomes_[i].fast) {
            fast_.push_back(body);
        }
    }
    if (std::none_of(plans_.begin(), plans_.end(), [](const Plan& plan) { return plan.broke; })) {
        return;
    }
    for (const std::uint32_t index : joints_.items) {
        if (const Joint& joint = step.joints.all()[index]; joint.broken) {
            step.joints.noteBroken(index);
            step.events.push_back({Event::Kind::JointBroke, joint.def.tag});
            step.bodies.markColliders(joint.def.a.index, Change::Replaced); // its bodies collide from now on
        }
    }
}

void Solver::moveKinematic(const SolverStep& step)
{
    const int substeps = step.settings.substeps;
    const float h = step.dt / static_cast<float>(substeps);
    for (const std::uint32_t index : step.bodies.moving()) {
        if (step.bodies.activity(index) != Activity::Driven) {
            continue;
        }
        kinematic_.clear();
        const std::uint32_t slot = kinematic_.add(index);
        kinematic_.allocate();
        kinematic_.begin(slot, step.bodies[index], Vec3(0.0f), h);
        for (int substep = 0; substep < substeps; ++substep) {
            kinematic_.drift(0, 1, h);
        }
        if (!kinematic_.finish(slot, step.bodies[index], h)) {
            step.bodies.freeze(index);
            step.events.push_back({Event::Kind::BodyFrozen, step.bodies[index].tag});
        }
        step.bodies.placeColliders(index);
    }
}

} // namespace tumble::physics
