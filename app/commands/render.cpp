#include "app/commands/inputs.h"
#include "app/commands/session.h"
#include "core/base/file.h"
#include "core/engine/scene_view.h"
#include "render/passes/renderer.h"

#include <QBuffer>

namespace tumble::app {
namespace {

struct Picture {
    std::string png;
    render::FrameStatistics statistics;
    float msPerFrame = 0.0f;
};

/// A scene with no fluid needs no run to be drawn at its start.
Result<engine::Moment> simulate(Session& session, double seconds, Console& console)
{
    if (seconds == 0.0 && session.scene().fluids().empty()) {
        return engine::Moment{};
    }
    Status status = session.start();
    while (status && !session.reached(seconds)) {
        status = session.step();
        console.progress("simulating", session.simulation().time() / seconds);
    }
    if (!status) {
        return status.error();
    }
    return engine::Moment{std::make_shared<const engine::SimFrame>(session.simulation().frame())};
}

Result<Picture> draw(Session& session, const engine::Moment& moment, const RenderOptions& options,
                     render::Renderer& renderer)
{
    const glm::ivec2 size = *parseSize(options.size);
    engine::SceneView view(session.library());
    view.reset(session.scene());
    const render::Camera camera =
        engine::firstCamera(session.scene(), moment)
            .value_or(
                render::Camera::framing(view.bounds(moment), static_cast<float>(size.x) / static_cast<float>(size.y)));
    Picture picture;
    std::chrono::steady_clock::time_point begun;
    // The frame before the timed ones uploads the meshes and compiles the pipelines.
    for (int count = 0; count <= options.frames; ++count) {
        render::RenderFrame frame = view.frame(moment);
        frame.camera = camera;
        const Result<render::FrameStatistics> drawn = renderer.render(frame, QSize(size.x, size.y));
        if (!drawn) {
            return drawn.error();
        }
        renderer.finish();
        picture.statistics = *drawn;
        begun = count == 0 ? std::chrono::steady_clock::now() : begun;
    }
    const std::chrono::duration<float, std::milli> taken = std::chrono::steady_clock::now() - begun;
    picture.msPerFrame = taken.count() / static_cast<float>(options.frames);

    const Result<QImage> image = renderer.image();
    QBuffer buffer;
    if (!image || !image->convertToFormat(QImage::Format_RGB888).save(&buffer, "PNG")) {
        return image ? Error{"the picture could not be encoded"} : image.error();
    }
    picture.png = buffer.data().toStdString();
    return picture;
}

} // namespace

Exit renderPicture(const SceneOptions& scene, const SolverOptions& solver, const RenderOptions& options,
                   const std::string& output, Console& console)
{
    Session session(solver, console);
    const Status writable = checkOutput(output, scene.file);
    if (const Status opened = writable ? session.open(scene) : writable; !opened) {
        return console.fail(opened.error());
    }
    const Status display = session.connectDisplay();
    const Result<std::unique_ptr<render::Renderer>> renderer = display ? render::Renderer::create() : display.error();
    if (!renderer) {
        return console.fail(renderer.error().at("render needs the GPU"), Exit::NoGpu);
    }
    const Result<engine::Moment> moment = simulate(session, options.seconds, console);
    if (!moment) {
        return session.fail(moment.error());
    }
    const Result<Picture> picture = draw(session, *moment, options, **renderer);
    if (!picture) {
        return console.fail(picture.error(), Exit::NoGpu);
    }
    console.warn((*renderer)->takeWarnings());
    if (const Status written = writeFileAtomically(output, picture->png); !written) {
        return console.fail(written.error());
    }
    const render::FrameStatistics& statistics = picture->statistics;
    return console.finish({{"drawCalls", statistics.drawCalls},
                           {"uniformUploads", statistics.uniformUploads},
                           {"triangles", static_cast<double>(statistics.triangles)},
                           {"visible", statistics.visible},
                           {"culled", statistics.culled},
                           {"msPerFrame", picture->msPerFrame},
                           {"device", (*renderer)->deviceName()}});
}

} // namespace tumble::app
