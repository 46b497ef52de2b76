#include "editor/viewport/viewport.h"

#include "editor/document/text.h"
#include "editor/tools/tools.h"

#include <QApplication>
#include <QMouseEvent>
#include <QStackedLayout>
#include <QTextBrowser>

namespace tumble::editor {

Viewport::Viewport(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer, QWidget* parent)
    : QWidget(parent), workspace_(workspace), stack_(new QStackedLayout(this))
{
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(240, 160);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&workspace, &Workspace::pictureChanged, this, &Viewport::followRun);
    connect(&workspace, &Workspace::runStateChanged, this, &Viewport::endGesture);
    connect(&workspace, &Workspace::replaced, this, [this] {
        endGesture();
        camera_ = {};
        showScene();
    });
    // Without OpenGL, even a hidden QOpenGLWidget would turn the whole window black.
    if (!renderer) {
        showFailure(toQt(renderer.error().message));
        return;
    }
    canvas_ = new Canvas(
        std::move(*renderer), [this] { return frame(); }, this);
    stack_->addWidget(canvas_);
    connect(canvas_, &Canvas::failed, this, &Viewport::showFailure, Qt::QueuedConnection);
    connect(
        canvas_, &Canvas::warned, this,
        [this](const QString& text) { workspace_.report(Severity::Warning, text.toStdString()); },
        Qt::QueuedConnection);
}

void Viewport::showFailure(const QString& log)
{
    auto* message = findChild<QTextBrowser*>();
    if (!message) {
        message = new QTextBrowser;
        message->setObjectName("drawingFailure");
        stack_->addWidget(message);
    }
    message->setHtml(tr("<h2>The scene cannot be drawn</h2><p>You can still edit, run and save it. Check that the "
                        "graphics driver offers OpenGL, or start Tumble with <tt>LIBGL_ALWAYS_SOFTWARE=1</tt> to draw "
                        "without it.</p><p style='white-space: pre-wrap; font-family: monospace'>%1</p>")
                         .arg(log.toHtmlEscaped()));
    stack_->setCurrentWidget(message);
}

void Viewport::redraw()
{
    if (canvas_) {
        canvas_->update();
    }
}

void Viewport::followRun()
{
    // Fluid on the GPU waits for the pictures ahead of it, so slow ones back to back would all but stop the run.
    constexpr double kSlowMilliseconds = 30.0;
    const engine::SimFramePtr frame = workspace_.moment().frame;
    const bool sharesDevice = workspace_.runState() == engine::RunState::Playing && frame && frame->particles &&
                              frame->particles->texture != 0;
    if (canvas_ && sharesDevice && canvas_->figures().milliseconds > kSlowMilliseconds) {
        canvas_->updateAfterRest();
    } else {
        redraw();
    }
}

render::RenderFrame Viewport::frame()
{
    const std::vector<std::string>& selection = workspace_.selection();
    render::RenderFrame frame = workspace_.view().frame(
        workspace_.moment(), {workspace_.debugDrawing(), true, {selection.begin(), selection.end()}});
    frame.camera = camera_.camera();
    // From a scene camera's own place, its outline would be two bars across the picture.
    const Vec3 eye = frame.camera.pose.position;
    const float reach = std::min(1.0f, 0.5f * glm::distance(eye, camera_.site().center));
    std::erase_if(frame.lines, [&](const render::Line& line) {
        return glm::distance(line.from, eye) < reach && glm::distance(line.to, eye) < reach;
    });
    return frame;
}

Vec2 Viewport::screenOf(QPointF position) const
{
    return Vec2(2.0 * position.x() - width(), height() - 2.0 * position.y()) / static_cast<float>(height());
}

QPointF Viewport::positionOf(Vec3 point) const
{
    const Vec2 screen = camera_.project(point) * static_cast<float>(height());
    return {(width() + double{screen.x}) / 2.0, (height() - double{screen.y}) / 2.0};
}

Pointer Viewport::pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const
{
    return {camera_.rayThrough(screenOf(position)), camera_.site().size, modifiers.testFlag(Qt::ControlModifier),
            modifiers.testFlag(Qt::ShiftModifier)};
}

void Viewport::setSpawned(std::optional<scene::ShapeType> type)
{
    spawned_ = type;
    endGesture();
}

Aabb Viewport::selectionBounds()
{
    const std::vector<std::string>& selection = workspace_.selection();
    return workspace_.view().bounds(workspace_.moment(), {selection.begin(), selection.end()});
}

void Viewport::frameSelection()
{
    const Aabb bounds = selectionBounds();
    frameBox(bounds.empty() ? workspace_.view().bounds(workspace_.moment()) : bounds);
}

void Viewport::frameBox(const Aabb& box)
{
    camera_.frame(box, aspect());
    redraw();
}

Site Viewport::siteAt(QPointF position)
{
    const Pointer pointer = pointerAt(position, {});
    const std::optional<engine::Pick> pick = pickAt(workspace_, pointer);
    const Site ahead = camera_.site();
    return {pick ? pick->position : pointer.ray.meet(Vec3(0.0f), {0.0f, 1.0f, 0.0f}).value_or(ahead.center),
            ahead.size};
}

void Viewport::revealSelection()
{
    const Aabb bounds = selectionBounds();
    const Vec3 top(bounds.center().x, bounds.max.y, bounds.center().z);
    const auto seen = [&] {
        return camera_.camera().pose.toLocal(top).z < 0.0f && std::abs(camera_.project(top).y) < 0.9f;
    };
    for (int tries = 0; tries < 30 && !bounds.empty() && !seen(); ++tries) {
        camera_.backAway(1.05f);
    }
    redraw();
}

void Viewport::showScene()
{
    const Aabb bounds = workspace_.view().bounds(workspace_.moment());
    if (std::optional<render::Camera> own = engine::firstCamera(workspace_.scene(), workspace_.moment())) {
        // Cameras are aimed for a wide picture, and a narrower viewport should not cut its sides off.
        constexpr float kWideAspect = 1.45f;
        const float widened = std::tan(glm::radians(own->fov) / 2.0f) * kWideAspect / std::max(aspect(), 1.0f);
        own->fov = std::max(own->fov, std::round(glm::degrees(2.0f * std::atan(widened))));
        camera_.lookLike(*own, bounds.empty() ? Vec3(0.0f) : bounds.center());
    } else {
        camera_.frame(bounds, aspect());
    }
    redraw();
}

bool Viewport::cancelDrag()
{
    if (!drag_) {
        return false;
    }
    drag_->cancel();
    endGesture();
    return true;
}

void Viewport::endGesture()
{
    drag_.reset();
    mode_ = Mode::Idle;
    setCursor(spawned_ ? Qt::CrossCursor : Qt::ArrowCursor);
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    if (event->buttons() != event->button()) {
        return;
    }
    endGesture();
    last_ = event->position();
    if (event->button() == Qt::LeftButton) {
        mode_ = Mode::Undecided;
        // Picked now: a running body may be elsewhere by the time the press turns out to be a click or a drag.
        pressed_ = pickAt(workspace_, pointerAt(last_, event->modifiers()));
    } else {
        const bool pans = event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
        mode_ = pans ? Mode::Panning : Mode::Orbiting;
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    if (mode_ == Mode::Undecided) {
        if ((event->position() - last_).manhattanLength() < QApplication::startDragDistance() / 2.0) {
            return;
        }
        const Pointer press = pointerAt(last_, event->modifiers());
        drag_ = beginDrag(workspace_, press, pressed_);
        mode_ = drag_ ? Mode::Dragging : press.vertical ? Mode::Panning : Mode::Orbiting;
        setCursor(drag_ ? Qt::ClosedHandCursor : Qt::SizeAllCursor);
    }
    const Vec2 moved = screenOf(event->position()) - screenOf(last_);
    last_ = event->position();
    if (mode_ == Mode::Dragging) {
        drag_->update(pointerAt(last_, event->modifiers()));
    } else if (mode_ == Mode::Orbiting) {
        camera_.orbit(moved);
    } else if (mode_ == Mode::Panning) {
        camera_.pan(moved);
    }
    redraw();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() != Qt::NoButton) {
        return;
    }
    const bool clicked = mode_ == Mode::Undecided;
    endGesture();
    if (clicked && spawned_) {
        spawnAt(workspace_, pointerAt(last_, event->modifiers()), pressed_, *spawned_);
    } else if (clicked) {
        selectAt(workspace_, pointerAt(last_, event->modifiers()), pressed_);
    }
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    constexpr float kFactorPerNotch = 0.85f;
    const float notches = static_cast<float>(event->angleDelta().y()) / float{QWheelEvent::DefaultDeltasPerStep};
    camera_.zoom(std::pow(kFactorPerNotch, notches), screenOf(event->position()));
    redraw();
}

} // namespace tumble::editor
