#pragma once

#include "core/engine/time/history.h"
#include "core/engine/time/timeline.h"

namespace tumble::engine {

/// A run, and beside it the branch that its last edit in the past left behind. That ghost is kept at the same time as
/// the run, and goes on being simulated past its end.
class Branches {
public:
    Branches(std::unique_ptr<Timeline> timeline, std::size_t budget);

    const Simulation& simulation() const { return current_->simulation(); }
    // As the Timeline's.
    Status apply(const Command& command);
    Status step();
    Status seek(std::int64_t step, const Timeline::GoOn& goOn = {});
    Status watch(const Watch& watch);
    bool hasGaps() const { return current_->hasGaps() || (ghost_ && ghost_->hasGaps()); }
    Status measurePast(const Timeline::GoOn& goOn = {});
    Warnings takeWarnings() { return current_->takeWarnings(); }
    /// The two share it.
    void setBudget(std::size_t bytes);

    void forgetGhost();
    SimFrame frame(FrameExtras extras);
    History history() const;

private:
    Status bringGhost(const Timeline::GoOn& goOn);

    std::unique_ptr<Timeline> current_;
    std::unique_ptr<Timeline> ghost_;
    std::int64_t branchStep_ = 0;
    std::size_t budget_;
    Watch watch_;
};

} // namespace tumble::engine
