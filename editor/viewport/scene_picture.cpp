#include "editor/viewport/scene_picture.h"

#include "editor/document/text.h"
#include "editor/lab/probe_marks.h"
#include "editor/tools/aiming.h"
#include "editor/viewport/axis_widget.h"

#include <QStackedLayout>
#include <QTextBrowser>

namespace tumble::editor {
namespace {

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

} // namespace

ScenePicture::ScenePicture(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer, QWidget* parent)
    : QWidget(parent), workspace_(workspace), stack_(new QStackedLayout(this))
{
    connect(&workspace, &Workspace::pictureChanged, this, &ScenePicture::followRun);
    connect(&workspace, &Workspace::runStateChanged, this, [this] { shown_.reset(); });
    connect(&workspace, &Workspace::selectionChanged, this, [this] { selectionStale_ = true; });
    connect(&workspace, &Workspace::replaced, this, [this] {
        follow({});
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

void ScenePicture::addCanvas(std::unique_ptr<render::Renderer> renderer)
{
    canvas_ = new Canvas(
        std::move(renderer), [this] { return frame(); }, this);
    stack_->addWidget(canvas_);
    connect(&workspace_, &Workspace::replaced, canvas_, &Canvas::freeMemory);
    connect(canvas_, &Canvas::failed, this, &ScenePicture::showFailure, Qt::QueuedConnection);
    connect(
        canvas_, &Canvas::warned, this,
        [this](const QString& text) { workspace_.report(Severity::Warning, text.toStdString()); },
        Qt::QueuedConnection);
    axes_ = new AxisWidget(camera_, this);
    connect(axes_, &AxisWidget::cameraChanged, this, &ScenePicture::redraw);
}

void ScenePicture::showFailure(const QString& log)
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

void ScenePicture::redraw()
{
    if (canvas_) {
        canvas_->redraw();
        axes_->update();
    }
}

void ScenePicture::followRun()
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

void ScenePicture::showOverlay()
{
    // A picture that is about to be drawn will ask the tool itself.
    if (!canvas_ || canvas_->isStale()) {
        return;
    }
    Overlay added = overlay();
    if (showsGhosts_ || !added.ghosts.empty() || added.hovered != options_.hovered) {
        canvas_->redraw();
    } else {
        canvas_->showMarks(std::move(added.marks));
    }
}

render::RenderFrame ScenePicture::frame()
{
    shown_ = workspace_.moment();
    moveWithScene(*shown_);
    Overlay added = overlay();
    if (std::exchange(selectionStale_, false)) {
        options_.selection = {workspace_.selection().begin(), workspace_.selection().end()};
    }
    options_.collidersOnly = display_.collidersOnly;
    options_.debug = workspace_.debugDrawing();
    options_.hovered = std::move(added.hovered);
    render::RenderFrame frame = workspace_.view().frame(*shown_, options_);
    addProbeTraces(workspace_.scene(), workspace_.view(), workspace_.recorded(), *shown_, frame);
    frame.camera = lens().camera;
    frame.gridScale = camera_.gridScale();
    showsGhosts_ = !added.ghosts.empty();
    for (render::Instance& ghost : added.ghosts) {
        ghost.color = glm::mix(ghost.color, Vec3(1.0f), 0.45f);
        ghost.hovered = true;
        ghost.isStatic = false;
        frame.instances.push_back(std::move(ghost));
    }
    canvas_->showMarks(std::move(added.marks));
    // From a scene camera's own place, its outline would be two bars across the picture.
    const Vec3 eye = frame.camera.pose.position;
    const float reach = std::min(1.0f, 0.5f * glm::distance(eye, camera_.site().center));
    std::erase_if(frame.lines, [&](const render::Line& line) {
        return glm::distance(line.from, eye) < reach && glm::distance(line.to, eye) < reach;
    });
    addFloorLines(lens(), frame);
    return frame;
}

Lens ScenePicture::lens() const
{
    return {isRiding() ? ridden_ : camera_.camera(), Vec2(width(), height())};
}

QPointF ScenePicture::positionOf(Vec3 point) const
{
    const Vec2 pixel = lens().project(point);
    return {pixel.x, pixel.y};
}

Aabb ScenePicture::selectionBounds()
{
    const std::vector<std::string>& selection = workspace_.selection();
    return workspace_.view().bounds(workspace_.moment(), {selection.begin(), selection.end()});
}

void ScenePicture::frameSelection()
{
    const Aabb bounds = selectionBounds();
    frameBox(bounds.empty() ? workspace_.view().bounds(workspace_.moment()) : bounds);
}

void ScenePicture::frameBox(const Aabb& box)
{
    camera_.frame(box, aspect());
    redraw();
}

void ScenePicture::revealSelection()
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

void ScenePicture::showScene()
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

void ScenePicture::lookFrom(Vec3 axis)
{
    camera_.lookFrom(axis);
    redraw();
}

void ScenePicture::switchProjection()
{
    camera_.setOrthographic(!camera_.camera().isOrthographic());
    redraw();
}

void ScenePicture::lookThrough(const std::string& id)
{
    follow({});
    through_ = id;
    ridingPose_ = camera_.camera().pose;
    moveWithScene(workspace_.moment());
}

void ScenePicture::follow(const std::string& id)
{
    through_.clear();
    followed_ = id;
    followedPlace_ = camera_.site().center;
    moveWithScene(workspace_.moment());
    redraw();
    emit displayChanged();
}

bool ScenePicture::isRiding() const
{
    return !through_.empty() && camera_.camera().pose == ridingPose_ && !camera_.camera().isOrthographic();
}

void ScenePicture::moveWithScene(const engine::Moment& moment)
{
    const scene::Scene& scene = workspace_.scene();
    if (isRiding() && scene.find(through_) && scene.find(through_)->camera) {
        ridden_ = engine::Viewpoint{.through = through_}.at(scene, moment);
        const float reach = glm::distance(camera_.site().center, ridingPose_.position);
        camera_.lookLike(ridden_, ridden_.pose.toWorld({0.0f, 0.0f, -reach}));
        ridingPose_ = camera_.camera().pose;
    } else {
        through_.clear();
    }
    if (!followed_.empty() && scene.find(followed_)) {
        const Vec3 place = engine::drawnPose(scene, moment, followed_).position;
        camera_.moveBy(place - std::exchange(followedPlace_, place));
    } else if (!std::exchange(followed_, {}).empty()) {
        QMetaObject::invokeMethod(this, &ScenePicture::displayChanged, Qt::QueuedConnection); // not while painting
    }
}

void ScenePicture::setDisplay(const Display& display)
{
    display_ = display;
    frozen_ = display.frozenFrustum ? std::optional(frozen_.value_or(lens().camera)) : std::nullopt;
    if (canvas_) {
        canvas_->setDisplay(display, frozen_);
    }
    emit displayChanged();
}

Shot ScenePicture::shot() const
{
    const scene::Scene& scene = workspace_.scene();
    Shot shot{.viewpoint = {camera_.camera(), isRiding() && scene.find(through_) ? through_ : ""},
              .options = {.debug = workspace_.debugDrawing(), .collidersOnly = display_.collidersOnly},
              .settings = {.mode = display_.mode, .fluid = display_.fluid}};
    if (scene.find(followed_)) {
        shot.viewpoint.followed = followed_;
        shot.viewpoint.camera.pose.position += scene.placement(followed_).pose.position - followedPlace_;
    }
    return shot;
}

engine::Moment ScenePicture::shownMoment() const
{
    const bool behind = shown_ && shown_->frame && workspace_.runState() == engine::RunState::Playing;
    return behind ? *shown_ : workspace_.moment();
}

bool ScenePicture::isPointerOnAxes() const
{
    return axes_ && axes_->underMouse();
}

void ScenePicture::resizeEvent(QResizeEvent* /*event*/)
{
    if (axes_) {
        axes_->move(width() - axes_->width() - 8, 8);
    }
}

} // namespace tumble::editor
