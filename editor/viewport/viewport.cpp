#include "editor/viewport/viewport.h"

#include "editor/document/text.h"
#include "editor/tools/aiming.h"
#include "editor/viewport/axis_widget.h"

#include <QMouseEvent>
#include <QStackedLayout>
#include <QTextBrowser>

namespace tumble::editor {
namespace {

/// In the camera's axes; zero for a key that does not fly.
Vec3 flightOf(int key)
{
    switch (key) {
    case Qt::Key_W: return {0.0f, 0.0f, -1.0f};
    case Qt::Key_S: return {0.0f, 0.0f, 1.0f};
    case Qt::Key_A: return {-1.0f, 0.0f, 0.0f};
    case Qt::Key_D: return {1.0f, 0.0f, 0.0f};
    case Qt::Key_E: return kUp;
    case Qt::Key_Q: return -kUp;
    default: return Vec3(0.0f);
    }
}

/// An orthographic picture would show nothing of a floor that it sees edge on.
void addFloorLines(const Lens& lens, render::RenderFrame& frame)
{
    for (const render::GroundPlane& plane : frame.planes) {
        const Vec3 normal = plane.pose.rotation * kUp;
        if (lens.camera.isOrthographic() && std::abs(glm::dot(normal, lens.back())) < 0.02f) {
            const Vec3 eye = lens.camera.pose.position;
            const Vec3 middle = eye - glm::dot(eye - plane.pose.position, normal) * normal;
            const Vec3 reach = glm::length(lens.size) * lens.pixelAt(middle) * glm::cross(normal, lens.back());
            const Vec4 color = plane.selected ? Vec4(1.0f, 0.68f, 0.2f, 1.0f) : Vec4(0.25f, 0.27f, 0.32f, 1.0f);
            frame.lines.push_back({middle - reach, middle + reach, color, 2.0f});
        }
    }
}

/// The middle of the screen's pixel that an event is on, in the logical pixels of a widget's picture.
QPointF placeInPicture(const QSinglePointEvent& event, const QWidget& widget)
{
    // Qt 6.4 rounds the position in the widget, but not the one in the window.
    const QPointF position = event.position().toPoint() + (event.scenePosition() - event.scenePosition().toPoint());
    // At a fractional scale, the picture is moved and stretched a little, to cover whole pixels of the screen.
    const double scale = widget.devicePixelRatio();
    const QPointF corner = scale * QPointF(widget.mapTo(widget.window(), QPoint()));
    const QPointF pixel = scale * position + (corner - corner.toPoint()) + QPointF(0.5, 0.5);
    const QSize pixels = widget.size() * scale;
    return {pixel.x() * widget.width() / pixels.width(), pixel.y() * widget.height() / pixels.height()};
}

} // namespace

Viewport::Viewport(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer, QWidget* parent)
    : QWidget(parent), workspace_(workspace), toolbox_(workspace), stack_(new QStackedLayout(this))
{
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    setContextMenuPolicy(Qt::PreventContextMenu);
    flight_.setInterval(8);
    connect(&flight_, &QTimer::timeout, this, &Viewport::fly);
    connect(&toolbox_, &Toolbox::changed, this, &Viewport::followTool);
    connect(&workspace, &Workspace::pictureChanged, this, &Viewport::followRun);
    connect(&workspace, &Workspace::runStateChanged, this, [this] { shown_.reset(); });
    connect(&workspace, &Workspace::selectionChanged, this, [this] { selectionStale_ = true; });
    connect(&workspace, &Workspace::replaced, this, [this] {
        camera_ = {};
        showScene();
    });
    // Without OpenGL, even a hidden QOpenGLWidget would turn the whole window black.
    if (renderer) {
        addCanvas(std::move(*renderer));
    } else {
        showFailure(toQt(renderer.error().message));
    }
}

void Viewport::addCanvas(std::unique_ptr<render::Renderer> renderer)
{
    canvas_ = new Canvas(
        std::move(renderer), [this] { return frame(); }, this);
    stack_->addWidget(canvas_);
    connect(canvas_, &Canvas::failed, this, &Viewport::showFailure, Qt::QueuedConnection);
    connect(
        canvas_, &Canvas::warned, this,
        [this](const QString& text) { workspace_.report(Severity::Warning, text.toStdString()); },
        Qt::QueuedConnection);
    axes_ = new AxisWidget(camera_, this);
    connect(axes_, &AxisWidget::cameraChanged, this, &Viewport::redraw);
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
        canvas_->redraw();
        axes_->update();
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
    } else if (canvas_) {
        canvas_->redraw();
    }
}

void Viewport::followTool()
{
    const bool aims = toolbox_.kind() > ToolKind::Grab;
    const bool steers = mode_ != Mode::Idle && mode_ != Mode::Tool;
    const Qt::CursorShape hand = toolbox_.inGesture() ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    const Qt::CursorShape tool = toolbox_.kind() == ToolKind::Grab ? hand : aims ? Qt::CrossCursor : Qt::ArrowCursor;
    setCursor(steers ? Qt::SizeAllCursor : tool);
    // A picture that is about to be drawn will ask the tool itself.
    if (!canvas_ || canvas_->isStale()) {
        return;
    }
    Overlay overlay = toolbox_.overlay(pointer());
    if (showsGhosts_ || !overlay.ghosts.empty() || overlay.hovered != options_.hovered) {
        canvas_->redraw();
    } else {
        canvas_->showMarks(std::move(overlay.marks));
    }
}

render::RenderFrame Viewport::frame()
{
    shown_ = workspace_.moment();
    Overlay overlay = toolbox_.overlay(pointer());
    if (std::exchange(selectionStale_, false)) {
        options_.selection = {workspace_.selection().begin(), workspace_.selection().end()};
    }
    options_.debug = workspace_.debugDrawing();
    options_.hovered = std::move(overlay.hovered);
    render::RenderFrame frame = workspace_.view().frame(*shown_, options_);
    frame.camera = camera_.camera();
    frame.gridScale = camera_.gridScale();
    showsGhosts_ = !overlay.ghosts.empty();
    for (render::Instance& ghost : overlay.ghosts) {
        ghost.color = glm::mix(ghost.color, Vec3(1.0f), 0.45f);
        ghost.hovered = true;
        frame.instances.push_back(std::move(ghost));
    }
    canvas_->showMarks(std::move(overlay.marks));
    // From a scene camera's own place, its outline would be two bars across the picture.
    const Vec3 eye = frame.camera.pose.position;
    const float reach = std::min(1.0f, 0.5f * glm::distance(eye, camera_.site().center));
    std::erase_if(frame.lines, [&](const render::Line& line) {
        return glm::distance(line.from, eye) < reach && glm::distance(line.to, eye) < reach;
    });
    addFloorLines(lens(), frame);
    return frame;
}

Lens Viewport::lens() const
{
    return {camera_.camera(), Vec2(width(), height())};
}

QPointF Viewport::positionOf(Vec3 point) const
{
    const Vec2 pixel = lens().project(point);
    return {pixel.x, pixel.y};
}

Pointer Viewport::pointer() const
{
    // A click means what the picture shows, and while the scene plays that is a little in the past.
    const bool behind = shown_ && shown_->frame && workspace_.runState() == engine::RunState::Playing;
    return {.lens = lens(),
            .at = Vec2(position_.x(), position_.y()),
            .moment = behind ? *shown_ : workspace_.moment(),
            .site = camera_.site(),
            .gridStep = camera_.gridStep(),
            .control = modifiers_.testFlag(Qt::ControlModifier),
            .shift = modifiers_.testFlag(Qt::ShiftModifier),
            .inside = mode_ == Mode::Tool || (inside_ && mode_ == Mode::Idle)};
}

Vec3 Viewport::pointHeld()
{
    Pointer over = pointer();
    over.inside = true;
    const Vec3 target = over.site.center;
    const std::optional<engine::Pick> pick = pickAt(workspace_, over, engine::Picking::Surfaces);
    if (pick && over.lens.depthOf(pick->position) < 3.0f * over.lens.depthOf(target)) {
        return pick->position;
    }
    return over.ray().meet(target, over.lens.back()).value_or(target);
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
    Pointer over = pointer();
    over.at = Vec2(position.x(), position.y());
    over.inside = true;
    return {surfaceAt(workspace_, over).point, over.site.size};
}

void Viewport::revealSelection()
{
    const Aabb bounds = selectionBounds();
    const Vec3 top(bounds.center().x, bounds.max.y, bounds.center().z);
    const auto seen = [&] {
        return lens().depthOf(top) > 0.0f && std::abs(positionOf(top).y() / height() - 0.5) < 0.45;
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

void Viewport::lookFrom(Vec3 axis)
{
    camera_.lookFrom(axis);
    redraw();
}

void Viewport::switchProjection()
{
    camera_.setOrthographic(!camera_.camera().isOrthographic());
    redraw();
}

bool Viewport::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        if (wantsKey(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
        break;
    case QEvent::Leave:
        inside_ = false;
        followTool();
        break;
    case QEvent::FocusOut: // no release will come
        flyingKeys_.clear();
        if (mode_ != Mode::Tool) {
            toolbox_.finish();
        }
        break;
    case QEvent::Resize:
        if (axes_) {
            axes_->move(width() - axes_->width() - 8, 8);
        }
        break;
    default: break;
    }
    return QWidget::event(event);
}

void Viewport::track(const QSinglePointEvent& event)
{
    position_ = placeInPicture(event, *this);
    modifiers_ = event.modifiers();
    inside_ = rect().contains(position_.toPoint()) && !(axes_ && axes_->underMouse());
}

void Viewport::setMode(Mode mode)
{
    mode_ = mode;
    mode == Mode::Flying ? flight_.start() : flight_.stop();
    followTool();
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    track(*event);
    if (event->buttons() != event->button()) {
        if (mode_ == Mode::Tool && event->button() == Qt::RightButton) {
            toolbox_.cancel();
        }
        return;
    }
    if (event->button() == Qt::LeftButton && !modifiers_.testFlag(Qt::AltModifier)) {
        mode_ = Mode::Tool;
        toolbox_.press(pointer());
    } else if (event->button() == Qt::MiddleButton || modifiers_.testFlag(Qt::ShiftModifier)) {
        held_ = pointHeld();
        setMode(Mode::Panning);
    } else {
        setMode(Mode::Orbiting);
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF before = position_;
    track(*event);
    const QPointF moved = 2.0 * (position_ - before) / height();
    const Vec2 drag(moved.x(), -moved.y());
    switch (mode_) {
    case Mode::Idle: followTool(); return;
    case Mode::Tool: toolbox_.move(pointer()); return;
    case Mode::Orbiting: camera_.orbit(drag); break;
    case Mode::Panning: camera_.pan(drag, held_); break;
    case Mode::Flying: camera_.look(drag); break;
    }
    redraw();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton) {
        toolbox_.release();
        setMode(Mode::Idle);
    }
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    constexpr float kFactorPerNotch = 0.85f;
    const float notches = static_cast<float>(event->angleDelta().y()) / float{QWheelEvent::DefaultDeltasPerStep};
    track(*event);
    camera_.zoom(std::pow(kFactorPerNotch, notches), pointHeld());
    redraw();
}

bool Viewport::wantsKey(const QKeyEvent& event) const
{
    // A key that is still down after a flight must not go on to choose a tool.
    const bool flies = mode_ == Mode::Orbiting || mode_ == Mode::Flying || flyingKeys_.contains(event.key());
    const bool command = event.modifiers().testFlag(Qt::ControlModifier);
    return (flies && flightOf(event.key()) != Vec3(0.0f)) ||
           (!command && toolbox_.takes(event.key() == Qt::Key_Backspace ? "\b" : event.text()));
}

void Viewport::keyPressEvent(QKeyEvent* event)
{
    modifiers_ = event->modifiers();
    const QString text = event->key() == Qt::Key_Backspace ? "\b" : event->text();
    if (toolbox_.inGesture() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        toolbox_.finish();
    } else if (toolbox_.takes(text)) {
        toolbox_.type(text);
    } else if (!wantsKey(*event)) {
        QWidget::keyPressEvent(event);
    } else if (flyingKeys_.insert(event->key()).second && mode_ == Mode::Orbiting) {
        sinceFlown_.start();
        setMode(Mode::Flying);
    }
}

void Viewport::keyReleaseEvent(QKeyEvent* event)
{
    modifiers_ = event->modifiers();
    if (!event->isAutoRepeat()) {
        fly();
        flyingKeys_.erase(event->key());
    }
}

void Viewport::fly()
{
    constexpr float kDistancesPerSecond = 0.7f;
    if (mode_ != Mode::Flying) {
        return;
    }
    const float seconds = std::min(1e-3f * static_cast<float>(sinceFlown_.restart()), 0.25f);
    Vec3 way(0.0f);
    for (const int key : flyingKeys_) {
        way += flightOf(key);
    }
    if (way != Vec3(0.0f)) {
        const float haste = modifiers_.testFlag(Qt::ShiftModifier) ? 3.0f : 1.0f;
        camera_.fly(haste * kDistancesPerSecond * seconds * glm::normalize(way));
        redraw();
    }
}

} // namespace tumble::editor
