#include "editor/viewport/canvas.h"

#include "editor/document/text.h"

namespace tumble::editor {

Canvas::Canvas(std::unique_ptr<render::Renderer> renderer, FrameSource source, QWidget* parent)
    : QOpenGLWidget(parent), renderer_(std::move(renderer)), source_(std::move(source))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    figures_.device = renderer_->deviceName();
}

void Canvas::paintGL()
{
    // A longer gap than this is a pause, not a slow frame.
    constexpr double kIdleSeconds = 1.0;
    const double gap = sinceLastFrame_.isValid() ? 1e-9 * static_cast<double>(sinceLastFrame_.nsecsElapsed()) : 1e9;
    sinceLastFrame_.start();
    if (double& rate = figures_.framesPerSecond; gap < kIdleSeconds) {
        rate = 1.0 / (rate > 0.0 ? glm::mix(1.0 / rate, gap, 0.15) : gap);
    }

    figures_.pixels = size() * devicePixelRatio();
    const auto statistics = renderer_->render(source_(), figures_.pixels, static_cast<float>(devicePixelRatio()));
    makeCurrent();
    if (!statistics) {
        emit failed(toQt(statistics.error().message));
        return;
    }
    renderer_->blit(defaultFramebufferObject());
    figures_.statistics = *statistics;
    figures_.milliseconds = 1e-6 * static_cast<double>(sinceLastFrame_.nsecsElapsed());
    for (const std::string& warning : renderer_->takeWarnings()) {
        emit warned(toQt(warning));
    }
    emit drawn();
}

} // namespace tumble::editor
