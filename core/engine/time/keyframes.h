#pragma once

#include "core/engine/simulation.h"

namespace tumble::engine {

/// Copies of a run from which any step is soon reached. When they outgrow their budget, every second one goes.
class Keyframes {
public:
    static constexpr std::int64_t kFinestInterval = 20; // steps; restoring one costs a few more

    /// Keeps the run's present state, which it never lets go of.
    explicit Keyframes(const Simulation& start);

    /// Call it after each step, before that step's commands. `moved` is whether the step changed anything.
    void offer(const Simulation& simulation, bool moved);
    /// Keeps one more beside the others, in place of the last that was kept this way. Where they have been thinned,
    /// that makes stepping back quick.
    void keepNearby(const Simulation& simulation);
    /// The latest that is earlier than the step, or else the first.
    const Simulation::Keyframe& before(std::int64_t step) const;
    void forgetAfter(std::int64_t step);

    void setBudget(std::size_t bytes);
    std::size_t bytes() const { return bytes_; }
    /// How many steps in which something moves lie between two of them.
    std::int64_t interval() const { return interval_; }

private:
    using Kept = std::shared_ptr<const Simulation::Keyframe>;

    void recount();
    void thin();

    std::vector<Kept> kept_; // in order of step
    Kept nearby_;
    std::size_t budget_ = 0;
    std::size_t bytes_ = 0;
    std::int64_t interval_ = kFinestInterval;
    std::int64_t offeredUpTo_ = 0;
    double work_ = 0.0; // in steps, since the last one
};

} // namespace tumble::engine
