#include "core/engine/time/keyframes.h"

namespace tumble::engine {
namespace {

constexpr double kIdleStepWork = 1.0 / 50.0;

std::int64_t stepOf(const std::shared_ptr<const Simulation::Keyframe>& keyframe)
{
    return keyframe->state.steps;
}

} // namespace

Keyframes::Keyframes(const Simulation& start) : kept_{std::make_shared<const Simulation::Keyframe>(start.keyframe())}
{
    recount();
}

void Keyframes::offer(const Simulation& simulation, bool moved)
{
    if (simulation.steps() <= offeredUpTo_) {
        return;
    }
    offeredUpTo_ = simulation.steps();
    work_ += moved ? 1.0 : kIdleStepWork;
    if (work_ >= static_cast<double>(interval_) && kept_.front()->bytes < budget_) {
        work_ = 0.0;
        const Kept last = kept_.back();
        kept_.push_back(std::make_shared<const Simulation::Keyframe>(simulation.keyframe()));
        bytes_ += kept_.back()->bytesBeside(last.get());
        thin();
    }
}

void Keyframes::keepNearby(const Simulation& simulation)
{
    nearby_ = std::make_shared<const Simulation::Keyframe>(simulation.keyframe());
}

const Simulation::Keyframe& Keyframes::before(std::int64_t step) const
{
    const auto next = std::ranges::lower_bound(kept_, step, {}, stepOf);
    const Kept& found = next == kept_.begin() ? *next : next[-1];
    return nearby_ && stepOf(nearby_) < step && stepOf(nearby_) > stepOf(found) ? *nearby_ : *found;
}

void Keyframes::forgetAfter(std::int64_t step)
{
    kept_.erase(std::ranges::upper_bound(kept_, step, {}, stepOf), kept_.end());
    nearby_.reset();
    offeredUpTo_ = std::min(offeredUpTo_, step);
    work_ = static_cast<double>(offeredUpTo_ - stepOf(kept_.back()));
    recount();
}

void Keyframes::setBudget(std::size_t bytes)
{
    interval_ = bytes > budget_ ? kFinestInterval : interval_;
    budget_ = bytes;
    thin();
}

void Keyframes::recount()
{
    bytes_ = 0;
    for (std::size_t i = 0; i < kept_.size(); ++i) {
        bytes_ += kept_[i]->bytesBeside(i > 0 ? kept_[i - 1].get() : nullptr);
    }
}

void Keyframes::thin()
{
    while (bytes_ > budget_ && kept_.size() > 1) {
        std::vector<Kept> half;
        for (std::size_t i = 0; i < kept_.size(); i += 2) {
            half.push_back(kept_[i]);
        }
        work_ += kept_.size() % 2 == 0 ? static_cast<double>(interval_) : 0.0;
        kept_ = std::move(half);
        interval_ *= 2;
        recount();
    }
}

} // namespace tumble::engine
