#pragma once

#include "app/commands/commands.h"
#include "core/engine/time/timeline.h"

class QGuiApplication;

namespace tumble::app {

/// A scene that a command simulates or draws. It goes near the display only when something needs it.
class Session {
public:
    Session(SolverOptions solver, Console& console);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    Status open(const SceneOptions& options);
    Status connectDisplay();
    /// With the devices that the flags ask for.
    Result<engine::SimulationOptions> simulationOptions();
    Status start();
    /// Instead of `start`: with a timeline, but no keyframes.
    Status startRecording();
    /// Instead of `open` and `start`.
    Status replay(const engine::Recording& recording, const std::string& file);
    Status apply(const engine::Command& command);
    Status step();
    /// After the last step, and before the particles are read.
    Status finishRun();
    /// Whether the run is at the step nearest to this time, or past it.
    bool reached(double seconds) const;

    /// Reports the error, with the status that its cause calls for.
    Exit fail(const Error& error);

    engine::ShapeLibrary& library() { return library_; }
    /// As it was opened.
    const scene::Scene& scene() const { return document_.scene(); }
    engine::Simulation& simulation() { return timeline_ ? timeline_->simulation() : *simulation_; }
    /// Null unless it records or replays.
    const engine::Timeline* timeline() const { return timeline_.get(); }

private:
    Result<fluid::SolverFactory> gpuFactory();
    void passOnWarnings();

    SolverOptions solver_;
    Console& console_;
    std::string file_;
    engine::ShapeLibrary library_;
    scene::Document document_;
    bool lacksGpu_ = false;
    std::optional<Status> display_;
    // What uses the GPU comes last, so that it goes before the application does.
    std::unique_ptr<QGuiApplication> application_;
    std::optional<Result<fluid::SolverFactory>> gpuFactory_;
    std::unique_ptr<engine::Simulation> simulation_;
    std::unique_ptr<engine::Timeline> timeline_; // in its place
};

} // namespace tumble::app
