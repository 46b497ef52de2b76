#include "physics/solver/solver.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr std::size_t kBodiesPerJob = 512;

} // namespace

void Solver::solve(const Step& step)
{
    slotOf_.resize(step.bodies.size(), Movers::kFixed);
    sortIntoLevels(step);
    for (int level = 0; level < kLevels; ++level) {
        if (!levels_[level].bodies.empty()) {
            solveLevel(step, levels_[level], step.settings.substeps << level);
        }
    }
    moveKinematic(step);
}

void Solver::sortIntoLevels(const Step& step)
{
    for (Level& level : levels_) {
        level.bodies.clear();
        level.pairs.clear();
        level.joints.clear();
    }
    const auto isAwake = [&](std::uint32_t body) {
        return body != kNoIndex && step.bodies.activity(body) == Activity::Awake;
    };
    const auto file = [&](std::vector<std::uint32_t> Level::*list, std::uint32_t item, std::uint32_t a,
                          std::uint32_t b) {
        if (isAwake(a) || isAwake(b)) {
            (levels_[step.islands.levelOf(isAwake(a) ? a : b)].*list).push_back(item);
        }
    };
    for (const std::uint32_t body : step.bodies.moving()) {
        file(&Level::bodies, body, body, kNoIndex);
    }
    const std::span<const Pair> pairs = step.contacts.touching();
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        file(&Level::pairs, i, pairs[i].bodyA, pairs[i].bodyB);
    }
    const std::span<const Joint> joints = step.joints.all();
    for (std::uint32_t i = 0; i < joints.size(); ++i) {
        if (joints[i].holds()) {
            file(&Level::joints, i, joints[i].def.a.index, joints[i].def.b.index);
        }
    }
}

void Solver::gather(const Step& step, const Level& level)
{
    movers_.clear();
    for (const std::uint32_t body : level.bodies) {
        slotOf_[body] = movers_.add(body);
    }
    firstUnmoved_ = static_cast<std::uint32_t>(movers_.size());
    // Each level moves its own copy of the kinematic bodies that it meets.
    const auto slot = [&](std::uint32_t body) {
        if (slotOf_[body] == Movers::kFixed && step.bodies.activity(body) == Activity::Driven) {
            slotOf_[body] = movers_.add(body);
        }
        return slotOf_[body];
    };
    links_.clear();
    makeRoom(links_, level.pairs.size());
    bounces_.clear();
    for (const std::uint32_t index : level.pairs) {
        const Pair& pair = step.contacts.touching()[index];
        for (int i = 0; i < pair.manifolds; ++i) {
            Manifold& manifold = step.contacts[index][i];
            links_.push_back({&manifold, slot(pair.bodyA), slot(pair.bodyB),
                              i == 0 ? pair.points : static_cast<std::uint8_t>(manifold.count), pair.rolls});
            if (pair.bounces) {
                bounces_.add(links_.back());
            }
        }
    }
    for (const std::uint32_t index : level.joints) {
        for (const BodyId end : {step.joints.all()[index].def.a, step.joints.all()[index].def.b}) {
            if (end) {
                slot(end.index);
            }
        }
    }
    movers_.allocate();
}

void Solver::solveLevel(const Step& step, const Level& level, int substeps)
{
    const float h = step.dt / static_cast<float>(substeps);
    const Bodies& bodies = step.bodies;
    Jobs& jobs = step.jobs;
    gather(step, level);
    const auto forMovers = [&](const auto& work) {
        jobs.forEach(movers_.size() - 1, kBodiesPerJob, [&](std::size_t i) {
            const auto slot = static_cast<std::uint32_t>(i + 1);
            work(slot, bodies[movers_.bodyOf(slot)]);
        });
    };
    forMovers([&](std::uint32_t slot, const Body& body) { movers_.begin(slot, body, step.settings.gravity, h); });
    contactSolver_.prepare(links_, movers_, firstUnmoved_, h, step.dt, jobs);
    jointSolver_.prepare(level.joints, step.joints, bodies, slotOf_, movers_.size(), h, jobs);
    const std::uint32_t held = bodies.contains(step.grab.body) ? slotOf_[step.grab.body.index] : Movers::kFixed;
    // Below the speed that gravity gives in half a step, a bounce is no higher than a resting contact is deep.
    const float leastBounce = glm::length(step.settings.gravity) * std::max(0.5f * step.dt, 2.0f * h) + 1e-4f;

    for (int substep = 0; substep < substeps; ++substep) {
        forMovers([&](std::uint32_t slot, const Body& body) { movers_.kick(slot, body, h); });
        if (substep == 0) {
            contactSolver_.run(BatchPass::WarmStart, substep, jobs);
        }
        if (held != Movers::kFixed && held < firstUnmoved_) {
            step.grab.pull(movers_, held, bodies[step.grab.body.index], h);
        }
        jointSolver_.begin(movers_, h, jobs);
        bounces_.resolve(movers_, leastBounce, h);
        contactSolver_.run(BatchPass::Solve, substep, jobs);
        jointSolver_.solve(movers_, h, step.dt, jobs);
        forMovers([&](std::uint32_t slot, const Body& /*body*/) { movers_.drift(slot, h); });
        contactSolver_.run(BatchPass::Relax, substep, jobs);
    }
    finish(step, level, h);
}

void Solver::finish(const Step& step, const Level& level, float h)
{
    contactSolver_.store(step.jobs);
    bounces_.store();
    jointSolver_.store(h, step.dt);
    failed_.assign(level.bodies.size(), 0);
    step.jobs.forEach(level.bodies.size(), kBodiesPerJob, [&](std::size_t i) {
        const std::uint32_t body = level.bodies[i];
        failed_[i] = movers_.finish(slotOf_[body], step.bodies[body], h) ? 0 : 1;
        Islands::trackRest(step.bodies[body], step.dt);
        step.bodies.placeColliders(body);
    });
    for (std::uint32_t slot = 1; slot < movers_.size(); ++slot) {
        slotOf_[movers_.bodyOf(slot)] = Movers::kFixed;
    }

    for (std::size_t i = 0; i < failed_.size(); ++i) {
        if (failed_[i] != 0) {
            step.bodies.freeze(level.bodies[i]);
            step.events.push_back({Event::Kind::BodyFrozen, step.bodies[level.bodies[i]].tag});
        }
    }
    for (const std::uint32_t index : level.joints) {
        if (const Joint& joint = step.joints.all()[index]; joint.broken) {
            step.events.push_back({Event::Kind::JointBroke, joint.def.tag});
            step.bodies.markColliders(joint.def.a.index, Change::Replaced); // its bodies collide from now on
        }
    }
}

void Solver::moveKinematic(const Step& step)
{
    const int substeps = step.settings.substeps;
    const float h = step.dt / static_cast<float>(substeps);
    for (const std::uint32_t index : step.bodies.moving()) {
        if (step.bodies.activity(index) != Activity::Driven) {
            continue;
        }
        movers_.clear();
        const std::uint32_t slot = movers_.add(index);
        movers_.allocate();
        movers_.begin(slot, step.bodies[index], Vec3(0.0f), h);
        for (int substep = 0; substep < substeps; ++substep) {
            movers_.drift(slot, h);
        }
        if (!movers_.finish(slot, step.bodies[index], h)) {
            step.bodies.freeze(index);
            step.events.push_back({Event::Kind::BodyFrozen, step.bodies[index].tag});
        }
        step.bodies.placeColliders(index);
    }
}

} // namespace tumble::physics
