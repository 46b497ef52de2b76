#include "core/engine/simulation_thread.h"

#include "core/engine/time/branches.h"

#include <algorithm>
#include <utility>

namespace tumble::engine {
namespace {

/// The most lost time that is made up for. Past it, a heavy scene runs slowly rather than ever further behind.
constexpr std::chrono::milliseconds kMaxBacklog{100};
/// How long the past is measured at a time, between the run's own steps.
constexpr std::chrono::milliseconds kMeasuringSlice{5};

} // namespace

SimulationThread::SimulationThread(ShapeLibrary& library, SimulationOptions options)
    : library_(library), options_(std::move(options)), thread_([this] { loop(); })
{
}

SimulationThread::~SimulationThread()
{
    {
        const std::lock_guard lock(mutex_);
        dropRun();
        quitting_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void SimulationThread::begin(const scene::Scene& scene, RunState state)
{
    if (state_ == RunState::Stopped) {
        start_ = Recording{.scene = std::make_shared<const scene::Scene>(scene)};
    }
    if (state_ != state) {
        nextStepAt_ = Clock::now();
    }
    state_ = state;
    wake_.notify_one();
}

void SimulationThread::play(const scene::Scene& scene, const std::vector<Command>& commands)
{
    const std::lock_guard lock(mutex_);
    orders_.insert(orders_.end(), commands.begin(), commands.end());
    begin(scene, RunState::Playing);
}

void SimulationThread::step(const scene::Scene& scene)
{
    const std::lock_guard lock(mutex_);
    begin(scene, RunState::Paused);
    ++singleSteps_;
}

void SimulationThread::pause()
{
    const std::lock_guard lock(mutex_);
    if (state_ == RunState::Playing) {
        state_ = RunState::Paused;
        frameWanted_ = true;
        wake_.notify_one();
    }
}

void SimulationThread::dropRun()
{
    ++run_;
    state_ = RunState::Stopped;
    start_.reset();
    orders_.clear();
    sought_.reset();
    loop_.reset();
    singleSteps_ = 0;
    frameWanted_ = false;
    frame_.reset();
    baking_.reset();
}

void SimulationThread::stop()
{
    const std::lock_guard lock(mutex_);
    dropRun();
    wake_.notify_one();
}

RunState SimulationThread::state() const
{
    const std::lock_guard lock(mutex_);
    return state_;
}

void SimulationThread::order(Order next)
{
    if (state_ != RunState::Stopped) {
        orders_.push_back(std::move(next));
        wake_.notify_one();
    }
}

void SimulationThread::send(Command command)
{
    const std::lock_guard lock(mutex_);
    order(std::move(command));
}

void SimulationThread::send(std::vector<Command> commands)
{
    const std::lock_guard lock(mutex_);
    for (Command& command : commands) {
        order(std::move(command));
    }
}

void SimulationThread::open(Recording recording)
{
    const std::lock_guard lock(mutex_);
    dropRun();
    start_ = std::move(recording);
    state_ = RunState::Paused;
    wake_.notify_one();
}

void SimulationThread::seek(std::int64_t step)
{
    const std::lock_guard lock(mutex_);
    if (state_ == RunState::Stopped) {
        return;
    }
    if (!orders_.empty() && std::holds_alternative<Seek>(orders_.back())) {
        orders_.pop_back();
    }
    state_ = RunState::Paused;
    singleSteps_ = 0;
    sought_ = std::max<std::int64_t>(step, 0);
    order(Seek{step});
}

std::int64_t SimulationThread::position() const
{
    const std::lock_guard lock(mutex_);
    if (!frame_) {
        return 0;
    }
    return sought_ && history_ ? std::min(*sought_, history_->recording.lastStep()) : frame_->steps;
}

void SimulationThread::setLoop(std::optional<StepRange> range)
{
    const std::lock_guard lock(mutex_);
    loop_ = range && range->first < range->last && state_ != RunState::Stopped ? range : std::nullopt;
}

std::optional<StepRange> SimulationThread::loopRange() const
{
    const std::lock_guard lock(mutex_);
    return loop_;
}

void SimulationThread::forgetGhost()
{
    const std::lock_guard lock(mutex_);
    order(ForgetGhost{});
}

void SimulationThread::setWatch(Watch watch)
{
    const std::lock_guard lock(mutex_);
    if (watch != *watch_) {
        watch_ = std::make_shared<const Watch>(std::move(watch));
        frameWanted_ = frameWanted_ || state_ == RunState::Paused;
        wake_.notify_one();
    }
}

void SimulationThread::setBudget(std::size_t bytes)
{
    const std::lock_guard lock(mutex_);
    budget_ = bytes;
    frameWanted_ = frameWanted_ || state_ == RunState::Paused;
    wake_.notify_one();
}

HistoryPtr SimulationThread::history() const
{
    const std::lock_guard lock(mutex_);
    return history_;
}

void SimulationThread::forgetHistory()
{
    const std::lock_guard lock(mutex_);
    history_.reset();
}

void SimulationThread::setSpeed(float speed)
{
    const std::lock_guard lock(mutex_);
    speed_ = std::max(speed, 1e-3f);
    nextStepAt_ = std::min(nextStepAt_, Clock::now() + kMaxBacklog);
    wake_.notify_one();
}

void SimulationThread::setExtras(FrameExtras extras)
{
    const std::lock_guard lock(mutex_);
    frameWanted_ = frameWanted_ || (extras != extras_ && state_ == RunState::Paused);
    extras_ = extras;
    wake_.notify_one();
}

void SimulationThread::setParticleDevice(ParticleDevice device)
{
    const std::lock_guard lock(mutex_);
    options_.particles = device;
}

SimulationOptions SimulationThread::options() const
{
    const std::lock_guard lock(mutex_);
    return options_;
}

Moment SimulationThread::moment() const
{
    const std::lock_guard lock(mutex_);
    if (!frame_ || state_ != RunState::Playing) {
        return {frame_};
    }
    const float period = std::max(frame_->dt / speed_, frame_->stepMs / 1000.0f);
    return {frame_, std::min(std::chrono::duration<float>(Clock::now() - publishedAt_).count() / period, 1.0f)};
}

std::optional<float> SimulationThread::baking() const
{
    const std::lock_guard lock(mutex_);
    return baking_;
}

std::vector<Message> SimulationThread::takeMessages()
{
    const std::lock_guard lock(mutex_);
    return std::exchange(messages_, {});
}

void SimulationThread::loop()
{
    std::unique_ptr<Branches> branches;
    std::uint64_t run = 0;
    while (std::optional<Work> work = waitForWork(run, branches && branches->hasGaps())) {
        if (work->run != run) {
            run = work->run;
            branches.reset();
        }
        Status done = work->start ? start(*work, branches) : Done{};
        if (done = done && branches ? perform(*work, *branches) : done; !done) {
            const std::lock_guard lock(mutex_);
            if (run == run_) {
                messages_.push_back({done.error().message, true});
                dropRun();
            }
        }
    }
}

std::optional<SimulationThread::Work> SimulationThread::waitForWork(std::uint64_t run, bool hasGaps)
{
    std::unique_lock lock(mutex_);
    while (!quitting_) {
        const bool playing = state_ == RunState::Playing;
        const bool due = !start_ && (singleSteps_ > 0 || (playing && Clock::now() >= nextStepAt_));
        if (due || start_ || frameWanted_ || run != run_ || !orders_.empty() || hasGaps) {
            singleSteps_ -= due && singleSteps_ > 0 ? 1 : 0;
            // While playing, the next step's frame shows what commands did, and keeps the interpolation smooth.
            const bool show = std::exchange(frameWanted_, false) || due || start_ || (!playing && !orders_.empty());
            return Work{run_,
                        std::exchange(start_, {}),
                        std::exchange(orders_, {}),
                        options_,
                        due,
                        show,
                        extras_,
                        playing ? loop_ : std::nullopt,
                        watch_,
                        budget_};
        }
        if (playing) {
            wake_.wait_until(lock, Clock::time_point(nextStepAt_));
        } else {
            wake_.wait(lock);
        }
    }
    return std::nullopt;
}

Status SimulationThread::start(Work& work, std::unique_ptr<Branches>& run)
{
    work.options.baking = [this, number = work.run](float share) {
        const std::lock_guard lock(mutex_);
        baking_ = number == run_ && share < 1.0f ? std::optional(share) : std::nullopt;
        return number == run_;
    };
    work.options.goesOn = [this, number = work.run] {
        const std::lock_guard lock(mutex_);
        return number == run_;
    };
    if (work.start->particleDevice == kCpuDevice) {
        work.options.particles = ParticleDevice::Cpu;
    }
    Result<std::unique_ptr<Timeline>> opened = Timeline::open(*work.start, library_, work.options, work.budget);
    if (!opened) {
        return opened.error();
    }
    run = std::make_unique<Branches>(std::move(*opened), work.budget);
    return Done{};
}

Status SimulationThread::perform(Work& work, Branches& run)
{
    run.setBudget(work.budget);
    Status done = run.watch(*work.watch);
    done = done ? carryOut(work, run) : done;
    if (done && work.step) {
        const bool wraps = work.loop && run.simulation().steps() >= work.loop->last;
        done = wraps ? run.seek(work.loop->first) : run.step();
    }
    if (done && run.hasGaps()) {
        // At least two steps for each of the run's own, or the gap might never close.
        done = run.measurePast(
            [steps = 0, end = Clock::now() + kMeasuringSlice]() mutable { return steps++ < 2 || Clock::now() < end; });
    }
    if (done) {
        publish(work, run);
    }
    return done;
}

Status SimulationThread::carryOut(Work& work, Branches& run)
{
    // A seek may be left for a later one, unless a command is to act where it leads.
    const auto stillWanted = [&] {
        const std::lock_guard lock(mutex_);
        return work.run == run_ && (orders_.empty() || !std::holds_alternative<Seek>(orders_.front()));
    };
    for (const Order& next : work.orders) {
        Status done = Done{};
        if (const auto* command = std::get_if<Command>(&next)) {
            done = run.apply(*command);
        } else if (const auto* seek = std::get_if<Seek>(&next)) {
            // Giving up at once would show nothing new for as long as the user keeps dragging.
            const Clock::time_point patience = Clock::now() + kMaxBacklog;
            const bool last = &next == &work.orders.back() && !work.step;
            done = run.seek(seek->step, [&] { return !last || Clock::now() < patience || stillWanted(); });
            work.show = true;
        } else {
            run.forgetGhost();
        }
        if (!done) {
            return done;
        }
    }
    return Done{};
}

void SimulationThread::publish(const Work& work, Branches& run)
{
    const std::pair earlier{moment().frame, history()}; // keeps their release out of the lock
    auto frame = work.show ? std::make_shared<const SimFrame>(run.frame(work.extras)) : nullptr;
    auto recorded = std::make_shared<const History>(run.history());
    const std::lock_guard lock(mutex_);
    if (work.run != run_) {
        return;
    }
    for (std::string& warning : run.takeWarnings()) {
        messages_.push_back({std::move(warning)});
    }
    history_ = std::move(recorded);
    if (!frame) {
        return;
    }
    if (std::ranges::none_of(orders_, [](const Order& next) { return std::holds_alternative<Seek>(next); })) {
        sought_.reset();
    }
    publishedAt_ = Clock::now();
    if (work.start) {
        nextStepAt_ = publishedAt_;
    } else if (work.step) {
        const auto period =
            std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(frame->dt / speed_));
        nextStepAt_ = std::max<Clock::time_point>(nextStepAt_ + period, publishedAt_ - kMaxBacklog);
    }
    if (frame->breach && state_ == RunState::Playing) {
        state_ = RunState::Paused;
    }
    frame_ = std::move(frame);
}

} // namespace tumble::engine
