#pragma once

#include "core/engine/command.h"
#include "core/engine/shape_library.h"
#include "core/engine/sim_frame.h"
#include "core/engine/simulation_options.h"

#include <chrono>
#include <condition_variable>
#include <thread>

namespace tumble::engine {

class Simulation;

enum class RunState : std::uint8_t { Stopped, Playing, Paused };

struct Message {
    std::string text;
    bool fatal = false; // the run has stopped because of it
};

/// Runs a Simulation against the clock on a thread of its own. No call but the destructor waits for a step, a load or a
/// bake, and nothing calls back: poll `moment`, `state` and `takeMessages` once per picture.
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

    /// What the thread takes from the shared state for one turn of its loop.
    struct Work {
        std::uint64_t run = 0;
        std::optional<scene::Scene> start;
        std::vector<Command> commands;
        SimulationOptions options;
        bool step = false;
        bool show = false;
        FrameExtras extras;
    };

    void begin(const scene::Scene& scene, RunState state);
    void dropRun();
    void loop();
    std::optional<Work> waitForWork(std::uint64_t run);
    Status perform(Work& work, std::unique_ptr<Simulation>& simulation);
    void publish(const Work& work, Simulation& simulation);

    ShapeLibrary& library_;
    mutable std::mutex mutex_; // guards all below, and is never held while simulating
    std::condition_variable wake_;
    SimulationOptions options_;
    RunState state_ = RunState::Stopped;
    std::uint64_t run_ = 0; // counts stops, so that a late frame of an earlier run is dropped
    std::optional<scene::Scene> start_;
    std::vector<Command> commands_;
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
