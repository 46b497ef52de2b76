// A dam break in a 30 × 12 m tank, with a model in the way. Prints the time per step and per frame.

#include "core/assets/bake.h"
#include "core/assets/model.h"
#include "render/compute/gpu_solver_factory.h"
#include "render/passes/renderer.h"
#include "tests/bench/heap_bytes.h"
#include "tests/fluid/fluid_scenes.h"

#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QGuiApplication>

#include <hwy/targets.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <numeric>

namespace tumble::test {
namespace {

constexpr Vec3 kTank(30.0f, 100.0f, 12.0f);
constexpr Vec3 kColumn(9.0f, 6.0f, 12.0f);
constexpr float kModelLength = 9.0f;
constexpr float kSandFriction = 0.65f;

struct Stage {
    std::vector<fluid::Solid> solids = tank(kTank.x, kTank.z, kTank.y);
    render::RenderFrame frame;
};

Status addModel(Stage& stage, const std::string& file, Jobs& jobs)
{
    const Result<assets::Model> model = assets::loadModel({file});
    if (!model) {
        return model.error();
    }
    Result<assets::Bake> baked = assets::bake(*model->mesh, {.resolution = 128}, jobs);
    if (!baked) {
        return baked.error();
    }
    const Vec3 size = model->bounds.size();
    const float scale = kModelLength / largestOf(size);
    const Vec3 foot = model->bounds.center() - Vec3(0.0f, 0.5f * size.y, 0.0f);
    fluid::Solid solid;
    solid.shape = fluid::SolidShape::Field;
    solid.field = std::make_shared<const DistanceField>(std::move(baked->field));
    solid.stretch = Mat3(scale);
    solid.pose.position = Vec3(0.55f * kTank.x, 0.0f, 0.5f * kTank.z) - scale * foot;
    stage.solids.push_back(solid);
    stage.frame.instances.push_back(
        {render::flatShadedMesh(*model->mesh), solid.pose.matrix() * Mat4(solid.stretch), {0.85f, 0.7f, 0.5f}, {}});
    return Done{};
}

class KernelProfile {
public:
    render::KernelListener listener()
    {
        return [this](const std::string& kernel, double seconds) {
            ++kernels_[kernel].runs;
            kernels_[kernel].seconds += seconds;
        };
    }

    void print(int steps) const
    {
        for (const auto& [name, total] : kernels_) {
            std::printf("%14s: %9.3f ms a step, in %5.1f runs of %8.3f ms\n", name.c_str(), 1e3 * total.seconds / steps,
                        static_cast<double>(total.runs) / steps, 1e3 * total.seconds / total.runs);
        }
    }

private:
    struct Total {
        int runs = 0;
        double seconds = 0.0;
    };

    std::map<std::string, Total> kernels_;
};

Result<std::unique_ptr<fluid::ParticleSolver>> makeSolver(const QString& name, Jobs& jobs,
                                                          const render::KernelListener& listener)
{
    if (name == "cpu" && listener) {
        return Error{"only the opengl and vulkan solvers have kernels"};
    }
    if (name == "cpu") {
        return fluid::makeCpuSolver(jobs);
    }
    if (name != "opengl" && name != "vulkan") {
        return Error{"the solver must be cpu, opengl or vulkan"};
    }
    const auto factory = render::gpuSolverFactory(
        name == "vulkan" ? render::ComputeApi::Vulkan : render::ComputeApi::OpenGL, true, listener);
    if (!factory) {
        return factory.error();
    }
    return (*factory)();
}

Status time(const char* what, int repeats, const std::function<Status()>& work)
{
    std::vector<double> times;
    for (int i = 0; i < repeats; ++i) {
        QElapsedTimer timer;
        timer.start();
        if (Status done = work(); !done) {
            return done;
        }
        times.push_back(1e-6 * static_cast<double>(timer.nsecsElapsed()));
    }
    std::sort(times.begin(), times.end());
    std::printf("%s: mean %.2f ms, median %.2f, worst %.2f, of %d\n", what,
                std::accumulate(times.begin(), times.end(), 0.0) / repeats, times[times.size() / 2], times.back(),
                repeats);
    return Done{};
}

Status timeFrames(render::Renderer& renderer, const render::RenderFrame& frame, const render::RenderSettings& settings)
{
    render::FrameStatistics last;
    const auto drawOnce = [&]() -> Status {
        const auto drawn = renderer.render(frame, {1920, 1080}, 1.0f, settings);
        last = drawn ? *drawn : last;
        return drawn ? Status(Done{}) : Status(drawn.error());
    };
    const char* what = settings.fluid == render::FluidLook::Surface ? "frame of a surface" : "frame of spheres";
    // The first frame makes the shaders.
    if (Status timed = drawOnce() ? time(what, 20, drawOnce) : drawOnce(); !timed) {
        return timed;
    }
    for (std::size_t pass = 0; pass < last.passes.size(); ++pass) {
        std::printf("%s%s %.2f", pass == 0 ? "    GPU ms: " : ", ", render::kPassNames[pass], last.passes[pass].gpuMs);
    }
    std::printf("\n");
    return Done{};
}

Status draw(render::RenderFrame frame, fluid::ParticleSolver& solver, render::Quality quality, const QString& file)
{
    const auto renderer = render::Renderer::create();
    if (!renderer) {
        return renderer.error();
    }
    frame.camera = render::Camera::lookingAt({25.0f, 11.0f, 23.0f}, {14.0f, 1.0f, 6.0f});
    frame.planes.emplace_back();
    frame.particles = solver.view();
    std::printf("drawing with %s\n", (*renderer)->deviceName().c_str());
    for (const render::FluidLook look : {render::FluidLook::Speed, render::FluidLook::Surface}) {
        if (Status timed = timeFrames(**renderer, frame, {.quality = quality, .fluid = look}); !timed) {
            return timed;
        }
    }
    const Result<QImage> picture = (*renderer)->image();
    return picture && picture->save(file) ? Status(Done{}) : Error{"cannot write " + file.toStdString()};
}

Status chooseSimd(const QString& name)
{
    const std::int64_t target = name == "avx2" ? HWY_AVX2 : hwy::SupportedAndGeneratedTargets().back();
    if (name != "best" && ((name != "avx2" && name != "scalar") || (hwy::SupportedTargets() & target) == 0)) {
        return Error{"this processor has no SIMD target " + name.toStdString()};
    }
    hwy::SetSupportedTargetsForTest(name == "best" ? 0 : target);
    return Done{};
}

Status run(const QCommandLineParser& flags)
{
    if (Status chosen = chooseSimd(flags.value("simd")); !chosen) {
        return chosen;
    }
    const qsizetype quality = QStringList{"low", "medium", "high"}.indexOf(flags.value("quality"));
    if (quality < 0) {
        return Error{"the quality must be low, medium or high"};
    }
    Jobs jobs(flags.value("threads").toInt());
    Stage stage;
    if (Status added = flags.isSet("model") ? addModel(stage, flags.value("model").toStdString(), jobs) : Done{};
        !added) {
        return added;
    }
    KernelProfile profile;
    const auto made = makeSolver(flags.value("solver"), jobs, flags.isSet("kernels") ? profile.listener() : nullptr);
    if (!made) {
        return made.error();
    }
    fluid::ParticleSolver& solver = **made;
    const double heapBefore = bench::heapBytes();
    // Rounded so that the column fills the tank's width, and holds no fewer particles than asked.
    const float wanted = std::cbrt(kColumn.x * kColumn.y * kColumn.z / flags.value("particles").toFloat());
    const float spacing = 3.0f / std::ceil(3.0f / wanted);
    fluid::Settings settings{.spacing = spacing, .substeps = flags.value("substeps").toInt()};
    settings.viscosity = flags.value("viscosity").toFloat();
    settings.grainFriction = flags.isSet("sand") ? std::optional(kSandFriction) : std::nullopt;
    const Status set = solver.setSettings(settings);
    if (Status filled = set ? solver.addBlock(blockTo(kColumn), stage.solids) : set; !filled) {
        return filled;
    }
    std::printf("%zu particles, %.6f m apart, with %s\n", solver.count(), spacing, solver.deviceName().c_str());
    const int steps = std::max(flags.value("steps").toInt(), 1);
    if (Status timed = time("step", steps, [&] { return runFor(solver, kStep, stage.solids); }); !timed) {
        return timed;
    }
    profile.print(steps);
    if (!solver.onGpu()) {
        std::printf("%.1f bytes a particle\n", (bench::heapBytes() - heapBefore) / static_cast<double>(solver.count()));
    }
    const fluid::ParticleState state = solver.read();
    const Aabb inside{Vec3(0.0f), kTank};
    const auto escaped = std::count_if(state.particles.begin(), state.particles.end(), [&](const Particle& p) {
        return !inside.contains({p.position, p.position});
    });
    std::printf("escaped %td, mean height %.4f m, rms speed %.3f m/s, hash %016llx\n", escaped, meanPosition(state).y,
                rmsSpeed(state), static_cast<unsigned long long>(state.hash()));
    return flags.isSet("picture") ? draw(stage.frame, solver, render::Quality(quality), flags.value("picture"))
                                  : Done{};
}

} // namespace
} // namespace tumble::test

int main(int argc, char** argv)
{
    tumble::render::Renderer::prepareOpenGL();
    const QGuiApplication application(argc, argv);
    QCommandLineParser flags;
    flags.addHelpOption();
    flags.addOptions({{"solver", "cpu, opengl or vulkan.", "name", "opengl"},
                      {"particles", "At least this many.", "count", "1000000"},
                      {"steps", "Of 1/60 s each.", "count", "300"},
                      {"substeps", "0 chooses them.", "count", "0"},
                      {"viscosity", "In Pa·s.", "value", "0.001"},
                      {"sand", "In place of a liquid."},
                      {"threads", "0 is one per core.", "count", "0"},
                      {"simd", "best, avx2 or scalar.", "target", "best"},
                      {"kernels", "Waits for each GPU kernel, and times it."},
                      {"model", "Baked at 128 voxels and stood in the tank, 9 m long.", "file"},
                      {"quality", "Of the picture: low, medium or high.", "name", "high"},
                      {"picture", "Times the drawing of the last step, and saves it.", "file"}});
    flags.process(application);
    const tumble::Status done = tumble::test::run(flags);
    if (!done) {
        std::fprintf(stderr, "error: %s\n", done.error().message.c_str());
    }
    return done ? 0 : 1;
}
