#include "app/commands/session.h"

#include "app/commands/inputs.h"
#include "app/display.h"
#include "app/user_cache.h"
#include "render/compute/gpu_solver_factory.h"

#include <QGuiApplication>

namespace tumble::app {

Session::Session(SolverOptions solver, Console& console) : solver_(std::move(solver)), console_(console)
{
    useUserCache(library_);
}

Session::~Session() = default;

Status Session::open(const SceneOptions& options)
{
    Result<scene::Document> document = openCheckedScene(options, library_, console_);
    if (!document) {
        return document.error();
    }
    file_ = options.file;
    document_ = std::move(*document);
    return Done{};
}

Status Session::connectDisplay()
{
    if (!display_) {
        display_ = connectToDisplay([this] {
            // Qt keeps these, and must not take the command's flags for its own.
            static std::string name = "tumble";
            static std::array<char*, 2> arguments{name.data(), nullptr};
            static int count = 1;
            application_ = std::make_unique<QGuiApplication>(count, arguments.data());
        });
    }
    return *display_;
}

Result<fluid::SolverFactory> Session::gpuFactory()
{
    if (!gpuFactory_) {
        const render::ComputeApi api =
            solver_.rhi == "vulkan" ? render::ComputeApi::Vulkan : render::ComputeApi::OpenGL;
        const Status display = connectDisplay();
        gpuFactory_ = display ? render::gpuSolverFactory(api) : display.error();
    }
    return *gpuFactory_;
}

Result<engine::SimulationOptions> Session::simulationOptions()
{
    engine::SimulationOptions options{.threads = solver_.threads};
    if (solver_.particles == "gpu") {
        options.particles = engine::ParticleDevice::Gpu;
        if (const Result<fluid::SolverFactory> factory = gpuFactory(); !factory) {
            lacksGpu_ = true;
            return factory.error().at("--particles gpu");
        }
    } else if (solver_.particles == "cpu") {
        options.particles = engine::ParticleDevice::Cpu;
    }
    options.gpuSolver = [this] {
        const Result<fluid::SolverFactory> factory = gpuFactory();
        Result<std::unique_ptr<fluid::ParticleSolver>> solver = factory ? (*factory)() : factory.error();
        lacksGpu_ = !solver && solver_.particles == "gpu";
        return solver;
    };
    options.baking = [this](float share) {
        console_.progress("baking", share);
        return true;
    };
    return options;
}

Status Session::start()
{
    const Result<engine::SimulationOptions> options = simulationOptions();
    if (!options) {
        return options.error();
    }
    Result<std::unique_ptr<engine::Simulation>> started = engine::Simulation::start(scene(), library_, *options);
    if (!started) {
        return started.error().at(file_);
    }
    simulation_ = std::move(*started);
    passOnWarnings();
    return Done{};
}

Status Session::startRecording()
{
    return replay({.scene = std::make_shared<const scene::Scene>(scene())}, file_);
}

Status Session::replay(const engine::Recording& recording, const std::string& file)
{
    file_ = file;
    const Result<engine::SimulationOptions> options = simulationOptions();
    if (!options) {
        return options.error();
    }
    Result<std::unique_ptr<engine::Timeline>> opened = engine::Timeline::open(recording, library_, *options, 0);
    if (!opened) {
        return opened.error().at(file_);
    }
    timeline_ = std::move(*opened);
    passOnWarnings();
    return Done{};
}

void Session::passOnWarnings()
{
    console_.warn(timeline_ ? timeline_->takeWarnings() : simulation_->takeWarnings());
}

Status Session::apply(const engine::Command& command)
{
    Status applied = timeline_ ? timeline_->apply(command) : simulation_->apply(command);
    passOnWarnings();
    return applied;
}

Status Session::step()
{
    const Status stepped = timeline_ ? timeline_->step() : simulation_->step();
    passOnWarnings();
    return stepped ? stepped : stepped.error().at(file_);
}

Status Session::finishRun()
{
    const Status held = simulation().holdParticles();
    console_.warn(simulation().takeWarnings());
    return held ? held : held.error().at(file_);
}

bool Session::reached(double seconds) const
{
    const engine::Simulation& run = timeline_ ? timeline_->simulation() : *simulation_;
    return run.time() + 0.5 / run.scene().world().stepRate > seconds;
}

Exit Session::fail(const Error& error)
{
    return console_.fail(error, lacksGpu_ ? Exit::NoGpu : Exit::BadInput);
}

} // namespace tumble::app
