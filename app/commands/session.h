#pragma once

#include "app/commands/commands.h"
#include "core/engine/simulation.h"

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
    Status start();
    Status step();
    /// Whether the run is at the step nearest to this time, or past it.
    bool reached(double seconds) const;

    /// Reports the error, with the status that its cause calls for.
    Exit fail(const Error& error);

    engine::ShapeLibrary& library() { return library_; }
    /// As it was opened.
    const scene::Scene& scene() const { return document_.scene(); }
    engine::Simulation& simulation() { return *simulation_; }

private:
    Result<fluid::SolverFactory> gpuFactory();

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
};

} // namespace tumble::app
