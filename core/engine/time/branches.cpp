#include "core/engine/time/branches.h"

#include "core/engine/time/command_kinds.h"

namespace tumble::engine {

Branches::Branches(std::unique_ptr<Timeline> timeline, std::size_t budget)
    : current_(std::move(timeline)), budget_(budget)
{
}

Status Branches::apply(const Command& command)
{
    if (current_->inPast() && changesTheFuture(command)) {
        Result<std::unique_ptr<Timeline>> old = current_->fork();
        if (!old) {
            return old.error();
        }
        ghost_ = std::move(*old);
        branchStep_ = simulation().steps();
        setBudget(budget_);
    }
    return current_->apply(command);
}

Status Branches::step()
{
    const Status stepped = current_->step();
    return stepped ? bringGhost({}) : stepped;
}

Status Branches::seek(std::int64_t step, const Timeline::GoOn& goOn)
{
    const Status reached = current_->seek(step, goOn);
    return reached ? bringGhost(goOn) : reached;
}

Status Branches::bringGhost(const Timeline::GoOn& goOn)
{
    if (!ghost_) {
        return Done{};
    }
    const double time = simulation().time();
    Status done = ghost_->seek(ghost_->recording().stepNear(time), goOn);
    const Simulation& other = ghost_->simulation();
    while (done && !ghost_->inPast() && other.time() + 0.5 / other.scene().world().stepRate < time) {
        done = ghost_->step();
    }
    ghost_->takeWarnings();
    return done;
}

Status Branches::watch(const Watch& watch)
{
    if (watch == watch_) {
        return Done{};
    }
    watch_ = watch;
    const Status done = current_->watch(watch);
    return done && ghost_ ? ghost_->watch({.paths = watch.paths}) : done;
}

Status Branches::measurePast(const Timeline::GoOn& goOn)
{
    const Status done = current_->measurePast(goOn);
    return done && ghost_ && !current_->hasGaps() ? ghost_->measurePast(goOn) : done;
}

void Branches::setBudget(std::size_t bytes)
{
    budget_ = bytes;
    current_->setBudget(ghost_ ? bytes / 2 : bytes);
    if (ghost_) {
        ghost_->setBudget(bytes / 2);
    }
}

void Branches::forgetGhost()
{
    ghost_.reset();
    setBudget(budget_);
}

SimFrame Branches::frame(FrameExtras extras)
{
    Simulation& run = current_->simulation();
    extras.runScene = current_->hasChangesAhead();
    SimFrame frame = run.frame(extras);
    for (const std::string& id : watch_.forces) {
        frame.forces[id] = run.forcesOn(id);
    }
    if (ghost_ && run.steps() > branchStep_) {
        frame.ghost = std::make_shared<const SimFrame>(ghost_->simulation().frame({.runScene = true}));
    }
    return frame;
}

History Branches::history() const
{
    return {current_->recording(), ghost_ ? std::optional(ghost_->recording()) : std::nullopt, branchStep_,
            current_->bytes() + (ghost_ ? ghost_->bytes() : 0), current_->keyframes().interval()};
}

} // namespace tumble::engine
