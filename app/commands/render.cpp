#include "app/commands/inputs.h"
#include "app/commands/session.h"
#include "editor/export/film.h"

#include <QElapsedTimer>

#include <csignal>

namespace tumble::app {
namespace {

using Report = scene::Value::Record;

volatile std::sig_atomic_t interrupted = 0;

template <class Enum>
Enum choiceOf(const std::vector<std::string>& words, const std::string& word)
{
    return static_cast<Enum>(std::find(words.begin(), words.end(), word) - words.begin());
}

Status checkIds(const scene::Scene& scene, const RenderOptions& options)
{
    if (!options.camera.empty() && !(scene.find(options.camera) && scene.find(options.camera)->camera)) {
        return Error{"--camera: the scene has no camera with the id \"" + options.camera + "\""};
    }
    if (!options.follow.empty() && !scene.find(options.follow)) {
        return Error{"--follow: the scene has no object with the id \"" + options.follow + "\""};
    }
    return Done{};
}

/// A scene with no fluid needs no run to be drawn at its start.
Result<engine::Moment> simulate(Session& session, double seconds, Console& console)
{
    if (seconds == 0.0 && session.scene().fluids().empty()) {
        return engine::Moment{};
    }
    Status status = session.start();
    while (status && !session.reached(seconds)) {
        if (session.reached(seconds - 1.0 / session.scene().world().stepRate)) {
            session.simulation().frame(); // for the last one to interpolate from
        }
        status = session.step();
        console.progress("simulating", session.simulation().time() / seconds);
    }
    if (status = status ? session.finishRun() : status; !status) {
        return status.error();
    }
    return engine::Moment{std::make_shared<const engine::SimFrame>(session.simulation().frame())};
}

/// One use of the command.
class Rendering {
public:
    Rendering(Session& session, render::Renderer& renderer, const RenderOptions& options, Console& console)
        : session_(session), renderer_(renderer), options_(options), console_(console), view_(session.library())
    {
        view_.reset(session.scene());
    }

    Exit still(const QString& file)
    {
        const Result<engine::Moment> moment = simulate(session_, options_.seconds, console_);
        if (!moment) {
            return session_.fail(moment.error());
        }
        const editor::Shot shot = shotOf(options_.follow.empty() ? *moment : engine::Moment{});
        Result<render::Picture> picture = shot.take(renderer_, session_.scene(), view_, *moment);
        if (!picture) {
            return console_.fail(picture.error(), Exit::NoGpu);
        }
        // That frame uploaded the meshes and compiled the shaders. A huge picture is timed at a smaller size.
        const QSize size =
            shot.size.width() > kLongestTimedSide || shot.size.height() > kLongestTimedSide
                ? shot.size.scaled(kLongestTimedSide, kLongestTimedSide, Qt::KeepAspectRatio).expandedTo({1, 1})
                : shot.size;
        qint64 drawing = 0; // ns
        double planMs = 0.0;
        QElapsedTimer clock;
        clock.start();
        for (int count = 1; count <= options_.frames; ++count) {
            // They are spread over the last step, so that bodies move from one to the next as they do in play.
            const float blend = static_cast<float>(count) / static_cast<float>(options_.frames);
            const render::RenderFrame frame = shot.frame(session_.scene(), view_, {moment->frame, blend});
            const qint64 begun = clock.nsecsElapsed();
            const Result<render::FrameStatistics> drawn = renderer_.render(frame, size, 1.0f, shot.settings);
            if (!drawn) {
                return console_.fail(drawn.error(), Exit::NoGpu);
            }
            drawing += clock.nsecsElapsed() - begun;
            picture->statistics = *drawn;
            planMs += drawn->planMs;
        }
        const double buildMs = planMs + 1e-6 * static_cast<double>(clock.nsecsElapsed() - drawing);
        Report report = reportOf(picture->statistics, clock, options_.frames);
        report.push_back({"buildMs", buildMs / options_.frames});
        const Status written = editor::savePng(picture->image, file);
        return written ? console_.finish(std::move(report)) : console_.fail(written.error());
    }

    Exit video(const QString& file)
    {
        const editor::Shot shot = shotOf({});
        const editor::Timing timing{options_.from, options_.seconds,
                                    options_.framesPerSecond > 0 ? options_.framesPerSecond : 30, options_.speed};
        // Ending by way of the destructors stops ffmpeg and removes the unfinished video.
        for (const int signal : {SIGINT, SIGTERM}) {
            std::signal(signal, [](int) { interrupted = 1; });
        }
        auto writer = editor::VideoWriter::open(file, shot.size, timing.framesPerSecond);
        if (!writer) {
            return console_.fail(writer.error());
        }
        editor::Film film(session_.scene(), view_, renderer_, shot, timing, std::move(*writer));
        QElapsedTimer clock;
        clock.start();
        Status status = session_.start();
        for (engine::SimFramePtr step; status && interrupted == 0 && !film.hasAllPictures();) {
            if (step && film.isDue(*step)) {
                status = film.addPicture(step);
            } else if (status = step ? session_.step() : status; status) {
                step = std::make_shared<const engine::SimFrame>(session_.simulation().frame());
                console_.progress("filming", step->time / timing.to);
            }
        }
        Result<bool> finished = status ? Result<bool>(false) : status.error();
        while (finished && !*finished && interrupted == 0) {
            finished = film.finish();
        }
        if (!finished || !*finished) {
            return session_.fail(interrupted != 0 ? Error{"cancelled"}.at(file.toStdString()) : finished.error());
        }
        Report report = reportOf(film.lastStatistics(), clock, film.taken());
        report.push_back({"frames", film.taken()});
        return console_.finish(std::move(report));
    }

private:
    static constexpr int kLongestTimedSide = 4096;

    /// With no camera, it frames the scene as it is at the moment.
    editor::Shot shotOf(const engine::Moment& moment)
    {
        const glm::ivec2 size = *parseSize(options_.size);
        const std::vector<scene::ObjectPtr> cameras = engine::camerasOf(session_.scene());
        const bool colliders = options_.view == kViews.back();
        return {{size.x, size.y},
                {render::Camera::framing(view_.bounds(moment), static_cast<float>(size.x) / static_cast<float>(size.y)),
                 options_.camera.empty() && !cameras.empty() ? cameras.front()->id : options_.camera, options_.follow},
                {.collidersOnly = colliders},
                {choiceOf<render::Quality>(kQualities, options_.quality),
                 colliders ? render::ViewMode::Shaded : choiceOf<render::ViewMode>(kViews, options_.view),
                 choiceOf<render::FluidLook>(kFluidLooks, options_.fluid)}};
    }

    Report reportOf(const render::FrameStatistics& statistics, const QElapsedTimer& clock, int frames)
    {
        const auto costOf = [](const render::Cost& cost) {
            return Report{{"drawCalls", cost.drawCalls},
                          {"uniformUploads", cost.uniformUploads},
                          {"triangles", static_cast<double>(cost.triangles)},
                          {"bytes", static_cast<double>(cost.bytes)},
                          {"cpuMs", cost.cpuMs},
                          {"gpuMs", cost.gpuMs}};
        };
        Report passes;
        for (std::size_t i = 0; i < statistics.passes.size(); ++i) {
            if (statistics.passes[i].drawCalls > 0 || statistics.passes[i].bytes > 0) {
                passes.push_back({render::kPassNames[i], costOf(statistics.passes[i])});
            }
        }
        Report report = costOf(statistics);
        report.insert(report.end(), {{"visible", statistics.visible},
                                     {"culled", statistics.culled},
                                     {"memory", static_cast<double>(statistics.memory)},
                                     {"device", renderer_.deviceName()},
                                     {"passes", std::move(passes)},
                                     {"msPerFrame", 1e-6 * static_cast<double>(clock.nsecsElapsed()) / frames}});
        console_.warn(renderer_.takeWarnings());
        return report;
    }

    Session& session_;
    render::Renderer& renderer_;
    const RenderOptions& options_;
    Console& console_;
    engine::SceneView view_;
};

} // namespace

Exit renderPicture(const SceneOptions& scene, const SolverOptions& solver, const RenderOptions& options,
                   const std::string& output, Console& console)
{
    const QString file = QString::fromStdString(output);
    const bool isVideo = options.framesPerSecond > 0 || editor::VideoWriter::isEncoded(file);
    if (isVideo && options.seconds <= options.from) {
        return console.fail({"a video needs --seconds, the time of its end, later than --from"}, Exit::Usage);
    }
    Session session(solver, console);
    Status opened = checkOutput(output, scene.file);
    opened = opened ? session.open(scene) : opened;
    if (opened = opened ? checkIds(session.scene(), options) : opened; !opened) {
        return console.fail(opened.error());
    }
    const Status display = session.connectDisplay();
    const Result<std::unique_ptr<render::Renderer>> renderer = display ? render::Renderer::create() : display.error();
    if (!renderer) {
        return console.fail(renderer.error().at("render needs the GPU"), Exit::NoGpu);
    }
    Rendering rendering(session, **renderer, options, console);
    return isVideo ? rendering.video(file) : rendering.still(file);
}

} // namespace tumble::app
