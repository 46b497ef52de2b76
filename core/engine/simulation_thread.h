#pragma once

#include "core/engine/command.h"
#include "core/engine/measure/watch.h"
#include "core/engine/shape_library.h"
#include "core/engine/sim_frame.h"
#include "core/engine/simulation_options.h"
#include "core/engine/time/history.h"

#include <chrono>
#include <condition_variable>
#include <thread>

namespace tumble::engine {

class Branches;

enum class RunState : std::uint8_t { Stopped, Playing, Paused };

struct Message {
    std::string text;
    bool fatal = false; // the run has stopped because of it
};

/// Runs and records a Simulation against the clock on a thread of its own. No call but the destructor waits for a step,
/// a load or a bake, and nothing calls back: poll `moment`, `state` and `takeMessages` once per picture.
class SimulationThread {
public:
    /// The library must outlive this.
    SimulationThread(ShapeLibrary& library, SimulationOptions options);
    ~SimulationThread();
    SimulationThread(const SimulationThread&) = delete;
    SimulationThread& operator=(const SimulationThread&) = delete;

    /// When stopped, these two start a run from a copy of the scene. Otherwise they ignore it. The commands are applied
    /// before the next step.
    void play(const scene::Scene& scene, const std::vector<Command>& commands = {});
    /// Pauses, and takes one step.
    void step(const scene::Scene& scene);
    void pause();
    /// Drops the run: `moment` is empty from now on.
    void stop();
    RunState state() const;

    /// Drops the run, and is then paused at the start of a recorded one.
    void open(Recording recording);
    /// Pauses, and goes to the nearest recorded step. Playing from there repeats the recording, until a command changes
    /// something: then a new branch starts, and the old one stays as a ghost. When stopped it does nothing.
    void seek(std::int64_t step);
    /// The step that the run is at, or is on its way to.
    std::int64_t position() const;
    /// Playing goes back to the first step whenever it has reached the last. It holds until the run stops.
    void setLoop(std::optional<StepRange> range);
    std::optional<StepRange> loopRange() const;
    void forgetGhost();
    /// What to measure at every step, of the past too.
    void setWatch(Watch watch);
    /// The memory for the recording and its keyframes, in bytes.
    void setBudget(std::size_t bytes);
    /// Of the present run, or after a stop of the last one. Null before any.
    HistoryPtr history() const;
    void forgetHistory();

    /// Queues a command, to be applied between steps, also while paused. Send every edit that the document takes
    /// (ChangeSet::edit), undo and redo included. When stopped it does nothing.
    void send(Command command);
    /// No step comes between them.
    void send(std::vector<Command> commands);

    /// Simulated seconds per second of the clock.
    void setSpeed(float speed);
    void setExtras(FrameExtras extras);
    /// For the next run.
    void setParticleDevice(ParticleDevice device);
    SimulationOptions options() const;

    /// The newest frame, and how far toward it a picture drawn now should be. Empty until a run's first frame.
    Moment moment() const;
    /// The share done of the field that is being baked for the run, if one is.
    std::optional<float> baking() const;
    std::vector<Message> takeMessages();

private:
    using Clock = std::chrono::steady_clock;

    struct Seek {
        std::int64_t step = 0;
    };
    struct ForgetGhost {};
    using Order = std::variant<Command, Seek, ForgetGhost>;

    /// What the thread takes from the shared state for one turn of its loop.
    struct Work {
        std::uint64_t run = 0;
        std::optional<Recording> start;
        std::vector<Order> orders;
        SimulationOptions options;
        bool step = false;
        bool show = false;
        FrameExtras extras;
        std::optional<StepRange> loop; // only while playing
        std::shared_ptr<const Watch> watch;
        std::size_t budget = 0;
    };

    void begin(const scene::Scene& scene, RunState state);
    void dropRun();
    void order(Order next);
    void loop();
    std::optional<Work> waitForWork(std::uint64_t run, bool hasGaps);
    Status start(Work& work, std::unique_ptr<Branches>& run);
    Status perform(Work& work, Branches& run);
    Status carryOut(Work& work, Branches& run);
    void publish(const Work& work, Branches& run);

    ShapeLibrary& library_;
    mutable std::mutex mutex_; // guards all below, and is never held while simulating
    std::condition_variable wake_;
    SimulationOptions options_;
    RunState state_ = RunState::Stopped;
    std::uint64_t run_ = 0; // counts stops, so that a late frame of an earlier run is dropped
    std::optional<Recording> start_;
    std::vector<Order> orders_;
    std::optional<std::int64_t> sought_; // until a frame shows it
    std::optional<StepRange> loop_;
    std::shared_ptr<const Watch> watch_ = std::make_shared<const Watch>();
    std::size_t budget_ = kDefaultBudget;
    HistoryPtr history_;
    int singleSteps_ = 0;
    float speed_ = 1.0f;
    FrameExtras extras_;
    bool frameWanted_ = false;
    bool quitting_ = false;
    Clock::time_point nextStepAt_;
    Clock::time_point publishedAt_;
    SimFramePtr frame_;
    std::optional<float> baking_;
    std::vector<Message> messages_;
    std::thread thread_;
};

} // namespace tumble::engine
