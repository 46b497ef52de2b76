// Prints what recording adds to a step, and what a seek costs, as a Markdown table. Give it scene files, after --gpu
// if their fluid is to run there.

#include "core/engine/time/history.h"
#include "core/engine/time/timeline.h"
#include "core/scene/scene_file.h"
#include "render/compute/gpu_solver_factory.h"
#include "tests/bench/cpu_time.h"

#include <QElapsedTimer>
#include <QGuiApplication>

#include <cstdio>
#include <random>

using namespace tumble;
using namespace tumble::engine;

namespace {

constexpr int kTurns = 12;
constexpr int kStepsInATurn = Keyframes::kFinestInterval;
constexpr int kSeeks = 12;

/// Processor time would leave out the wait for a GPU.
double milliseconds(const SimulationOptions& options, const std::function<void()>& work)
{
    QElapsedTimer wall;
    wall.start();
    const double busy = bench::cpuMilliseconds(work);
    return options.gpuSolver ? 1e-6 * static_cast<double>(wall.nsecsElapsed()) : busy;
}

template <class Run>
double timeTurn(Run& run, const SimulationOptions& options)
{
    return milliseconds(options, [&] {
        for (int i = 0; i < kStepsInATurn && run.step(); ++i) {
        }
    });
}

Status measure(const std::filesystem::path& file, const SimulationOptions& options)
{
    const Result<scene::LoadedScene> loaded = scene::loadScene(file);
    if (!loaded) {
        return loaded.error();
    }
    ShapeLibrary library;
    const auto plain = Simulation::start(loaded->document.scene(), library, options);
    const auto timeline = Timeline::start(loaded->document.scene(), library, options, kDefaultBudget);
    if (!plain || !timeline) {
        return plain ? timeline.error() : plain.error();
    }
    // The two take turns, so that a machine whose speed drifts treats them alike.
    std::vector<double> plainMs;
    double allPlainMs = 0.0;
    double recordedMs = 0.0;
    for (int turn = 0; turn < kTurns; ++turn) {
        allPlainMs += plainMs.emplace_back(timeTurn(**plain, options));
        recordedMs += timeTurn(**timeline, options);
    }
    // The worst seeks end just before a keyframe. Each is measured in the steps of its own stretch, unless all slept
    // then.
    const double mean = allPlainMs / kTurns;
    std::mt19937 random(1);
    std::vector<double> seeks;
    for (int i = 0; i < kSeeks; ++i) {
        const auto turn = static_cast<std::int64_t>(1 + random() % (kTurns - 1));
        Status sought = (*timeline)->seek(0);
        const double ms = milliseconds(options, [&] { sought = (*timeline)->seek((turn + 1) * kStepsInATurn); });
        if (!sought) {
            return sought;
        }
        seeks.push_back(ms * kStepsInATurn / (plainMs[turn] > 0.1 * mean ? plainMs[turn] : mean));
    }
    std::ranges::sort(seeks);
    const double steps = kTurns * kStepsInATurn;
    std::printf("| %s | %.3f | %.1f%% | %.1f | %.1f | %.2f |\n", file.stem().c_str(), allPlainMs / steps,
                100.0 * (recordedMs / allPlainMs - 1.0), seeks[kSeeks / 2], seeks.back(),
                static_cast<double>((*timeline)->bytes()) / (1 << 20) / (*plain)->time());
    return Done{};
}

} // namespace

int main(int argc, char** argv)
{
    const bool gpu = argc > 1 && std::string_view(argv[1]) == "--gpu";
    const auto application = gpu ? std::make_unique<QGuiApplication>(argc, argv) : nullptr;
    SimulationOptions options{.threads = 1, .particles = gpu ? ParticleDevice::Gpu : ParticleDevice::Cpu};
    if (gpu) {
        options.gpuSolver = [made = render::gpuSolverFactory(render::ComputeApi::OpenGL)] {
            return made ? (*made)() : made.error();
        };
    }
    std::puts("| scene | ms a step | recording adds | longest kind of seek, in steps: median | worst | MB a second |");
    std::puts("|---|--:|--:|--:|--:|--:|");
    for (const char* file : std::span(argv, argc).subspan(gpu ? 2 : 1)) {
        if (const Status done = measure(file, options); !done) {
            std::fprintf(stderr, "error: %s\n", done.error().message.c_str());
            return 1;
        }
    }
    return 0;
}
