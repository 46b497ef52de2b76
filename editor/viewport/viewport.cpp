#include "editor/viewport/viewport.h"

#include "editor/lab/probe_marks.h"
#include "editor/tools/aiming.h"

#include <QMouseEvent>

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
    : ScenePicture(workspace, std::move(renderer), parent), toolbox_(workspace)
{
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    setContextMenuPolicy(Qt::PreventContextMenu);
    flight_.setInterval(8);
    connect(&flight_, &QTimer::timeout, this, &Viewport::fly);
    connect(&toolbox_, &Toolbox::changed, this, &Viewport::followTool);
}

void Viewport::followTool()
{
    const bool aims = toolbox_.kind() > ToolKind::Grab;
    const bool steers = mode_ != Mode::Idle && mode_ != Mode::Tool;
    const Qt::CursorShape hand = toolbox_.inGesture() ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    const Qt::CursorShape tool = toolbox_.kind() == ToolKind::Grab ? hand : aims ? Qt::CrossCursor : Qt::ArrowCursor;
    setCursor(steers ? Qt::SizeAllCursor : tool);
    showOverlay();
}

Overlay Viewport::overlay()
{
    Overlay overlay = toolbox_.overlay(pointer());
    addProbeArrows(workspace_.scene(), pointer(), overlay);
    return overlay;
}

Pointer Viewport::pointer() const
{
    return {.lens = lens(),
            .at = Vec2(position_.x(), position_.y()),
            .moment = shownMoment(),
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

Site Viewport::siteAt(QPointF position)
{
    Pointer over = pointer();
    over.at = Vec2(position.x(), position.y());
    over.inside = true;
    return {surfaceAt(workspace_, over).point, over.site.size};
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
    default: break;
    }
    return QWidget::event(event);
}

void Viewport::track(const QSinglePointEvent& event)
{
    position_ = placeInPicture(event, *this);
    modifiers_ = event.modifiers();
    inside_ = rect().contains(position_.toPoint()) && !isPointerOnAxes();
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
    const bool mayBeForMenu = event->buttons() == Qt::RightButton && !toolbox_.inGesture();
    menuPress_ = mayBeForMenu ? std::optional(position_) : std::nullopt;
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
    if (menuPress_ && (position_ - *menuPress_).manhattanLength() > 4.0) {
        menuPress_.reset();
    }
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
    if (event->buttons() != Qt::NoButton) {
        return;
    }
    const bool forMenu = std::exchange(menuPress_, std::nullopt) && mode_ == Mode::Orbiting;
    toolbox_.release();
    setMode(Mode::Idle);
    if (forMenu) {
        const std::optional<engine::Pick> pick = pickAt(workspace_, pointer(), engine::Picking::Objects);
        const std::string id = !pick || pick->ground ? "world" : wholeOf(*pick);
        if (id != "world" && !workspace_.isSelected(id)) {
            workspace_.select({id});
        }
        emit menuWanted(id, event->globalPosition().toPoint());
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
