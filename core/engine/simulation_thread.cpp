#include "core/engine/simulation_thread.h"

#include "core/engine/simulation.h"

#include <algorithm>
#include <utility>

namespace tumble::engine {
namespace {

/// The most lost time that is made up for. Past it, a heavy scene runs slowly rather than ever further behind.
constexpr std::chrono::milliseconds kMaxBacklog{100};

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
        start_ = scene;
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
    commands_.insert(commands_.end(), commands.begin(), commands.end());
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
    commands_.clear();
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

void SimulationThread::send(Command command)
{
    const std::lock_guard lock(mutex_);
    if (state_ != RunState::Stopped) {
        commands_.push_back(std::move(command));
        wake_.notify_one();
    }
}

void SimulationThread::send(std::vector<Command> commands)
{
    const std::lock_guard lock(mutex_);
    if (state_ != RunState::Stopped) {
        std::move(commands.begin(), commands.end(), std::back_inserter(commands_));
        wake_.notify_one();
    }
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
    std::unique_ptr<Simulation> simulation;
    std::uint64_t run = 0;
    while (std::optional<Work> work = waitForWork(run)) {
        if (work->run != run) {
            run = work->run;
            simulation.reset();
        }
        if (const Status done = perform(*work, simulation); !done) {
            const std::lock_guard lock(mutex_);
            if (run == run_) {
                messages_.push_back({done.error().message, true});
                dropRun();
            }
        }
    }
}

std::optional<SimulationThread::Work> SimulationThread::waitForWork(std::uint64_t run)
{
    std::unique_lock lock(mutex_);
    while (!quitting_) {
        const bool playing = state_ == RunState::Playing;
        const bool due = !start_ && (singleSteps_ > 0 || (playing && Clock::now() >= nextStepAt_));
        if (due || start_ || frameWanted_ || run != run_ || !commands_.empty()) {
            singleSteps_ -= due && singleSteps_ > 0 ? 1 : 0;
            // While playing, the next step's frame shows what commands did, and keeps the interpolation smooth.
            const bool show = std::exchange(frameWanted_, false) || due || start_ || !playing;
            return Work{run_, std::exchange(start_, {}), std::exchange(commands_, {}), options_, due, show, extras_};
        }
        if (playing) {
            wake_.wait_until(lock, Clock::time_point(nextStepAt_));
        } else {
            wake_.wait(lock);
        }
    }
    return std::nullopt;
}

Status SimulationThread::perform(Work& work, std::unique_ptr<Simulation>& simulation)
{
    if (work.start) {
        work.options.baking = [this, run = work.run](float share) {
            const std::lock_guard lock(mutex_);
            baking_ = run == run_ && share < 1.0f ? std::optional(share) : std::nullopt;
            return run == run_;
        };
        Result<std::unique_ptr<Simulation>> started = Simulation::start(*work.start, library_, work.options);
        if (!started) {
            return started.error();
        }
        simulation = std::move(*started);
    }
    if (!simulation) {
        return Done{};
    }
    for (const Command& command : work.commands) {
        if (Status applied = simulation->apply(command); !applied) {
            return applied;
        }
    }
    Status stepped = work.step ? simulation->step() : Done{};
    if (stepped && work.show) {
        publish(work, *simulation);
    }
    return stepped;
}

void SimulationThread::publish(const Work& work, Simulation& simulation)
{
    const SimFramePtr earlier = moment().frame; // keeps its release out of the lock
    auto frame = std::make_shared<const SimFrame>(simulation.frame(work.extras));
    const std::lock_guard lock(mutex_);
    if (work.run != run_) {
        return;
    }
    for (std::string& warning : simulation.takeWarnings()) {
        messages_.push_back({std::move(warning)});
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
