#include "editor/viewport/canvas.h"

#include "editor/document/text.h"
#include "editor/viewport/mark_painting.h"

#include <QPainter>

namespace tumble::editor {

Canvas::Canvas(std::unique_ptr<render::Renderer> renderer, FrameSource source, QWidget* parent)
    : QOpenGLWidget(parent), renderer_(std::move(renderer)), source_(std::move(source))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    figures_.device = renderer_->deviceName();
    setDisplay({}, {});
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Canvas::redraw);
}

void Canvas::setDisplay(const Display& display, const std::optional<render::Camera>& frozen)
{
    if (display.quality) {
        governor_.reset();
    } else if (!governor_) {
        governor_.emplace(renderer_->isSoftware());
    }
    settings_ = {display.quality.value_or(render::Quality::Low),
                 display.mode,
                 display.fluid,
                 display.culling,
                 display.instancing,
                 display.merging,
                 display.levelsOfDetail,
                 frozen};
    redraw();
}

render::Renderer& Canvas::lendRenderer()
{
    redraw();
    return *renderer_;
}

void Canvas::freeMemory()
{
    renderer_->freeMemory();
    redraw();
}

void Canvas::redraw()
{
    stale_ = true;
    update();
}

void Canvas::showMarks(std::vector<Overlay::Mark> marks)
{
    if (!painting_ && !(marks.empty() && marks_.empty())) {
        update();
    }
    marks_ = std::move(marks);
}

void Canvas::updateAfterRest()
{
    if (!rest_.isActive()) {
        rest_.start(static_cast<int>(
            std::max(0.0, 2.0 * figures_.milliseconds - static_cast<double>(sinceLastFrame_.elapsed()))));
    }
}

void Canvas::paintGL()
{
    if (std::exchange(stale_, false) || figures_.pixels != size() * devicePixelRatio()) {
        painting_ = true;
        stale_ = !drawScene();
        painting_ = false;
    } else {
        renderer_->blit(defaultFramebufferObject());
    }
    if (!marks_.empty() || !legend_.empty()) {
        QPainter painter(this);
        paintMarks(painter, legend_, size());
        paintMarks(painter, marks_, size());
    }
}

bool Canvas::drawScene()
{
    // A longer rest than this is a pause, not a slow frame rate.
    const double pause = 0.5 + 3e-3 * figures_.milliseconds;
    const double gap = sinceLastFrame_.isValid() ? 1e-9 * static_cast<double>(sinceLastFrame_.nsecsElapsed()) : pause;
    sinceLastFrame_.start();
    rest_.stop();
    double& rate = figures_.framesPerSecond;
    rate = gap >= pause ? 0.0 : 1.0 / (rate > 0.0 ? glm::mix(1.0 / rate, gap, 0.15) : gap);

    figures_.pixels = size() * devicePixelRatio();
    figures_.quality = settings_.quality = governor_ ? governor_->quality() : settings_.quality;
    const render::RenderFrame frame = source_();
    figures_.sceneMs = 1e-6f * static_cast<float>(sinceLastFrame_.nsecsElapsed());
    const auto statistics =
        renderer_->render(frame, figures_.pixels, static_cast<float>(devicePixelRatio()), settings_);
    makeCurrent();
    if (!statistics) {
        emit failed(toQt(statistics.error().message));
        return false;
    }
    renderer_->blit(defaultFramebufferObject());
    legend_ = legendOf(frame, settings_.fluid, height());
    figures_.statistics = *statistics;
    figures_.milliseconds = 1e-6 * static_cast<double>(sinceLastFrame_.nsecsElapsed());
    if (governor_) {
        governor_->note(statistics->gpuMs);
    }
    for (const std::string& warning : renderer_->takeWarnings()) {
        emit warned(toQt(warning));
    }
    emit drawn();
    return true;
}

} // namespace tumble::editor
