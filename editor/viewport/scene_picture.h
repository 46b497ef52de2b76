#pragma once

#include "editor/document/workspace.h"
#include "editor/export/film.h"
#include "editor/tools/pointer.h"
#include "editor/viewport/canvas.h"
#include "editor/viewport/orbit_camera.h"

class QStackedLayout;

namespace tumble::editor {

class AxisWidget;

/// The picture of the scene, and the camera that takes it. When nothing can be drawn it says why instead.
class ScenePicture : public QWidget {
    Q_OBJECT

public:
    ScenePicture(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer, QWidget* parent);

    const OrbitCamera& camera() const { return camera_; }
    /// Null when nothing can be drawn.
    Canvas* canvas() const { return canvas_; }
    /// Where a point of the world is seen, in the widget's coordinates.
    QPointF positionOf(Vec3 point) const;

    const Display& display() const { return display_; }
    void setDisplay(const Display& display);
    /// For taking the same picture, but without the editor's own marks, of any moment.
    Shot shot() const;

    /// Fits the selection, or with none the whole scene, into the picture.
    void frameSelection();
    void frameBox(const Aabb& box);
    /// Backs away from the target, if that is needed to see the selection.
    void revealSelection();
    /// Looks from the scene's first camera, or else at the whole scene.
    void showScene();
    void lookFrom(Vec3 axis);
    void switchProjection();

    /// Sees what a camera of the scene does, and rides with it, until the user moves the view.
    void lookThrough(const std::string& id);
    const std::string& lookedThrough() const { return through_; }
    /// Keeps an object where it is in the picture, which the user may still turn and zoom. An empty id ends it.
    void follow(const std::string& id);
    const std::string& followed() const { return followed_; }

signals:
    void displayChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

    /// What a tool adds to the picture.
    virtual Overlay overlay() = 0;
    /// Draws no more than a change of that needs.
    void showOverlay();
    void redraw();
    Lens lens() const;
    /// While the scene plays, the picture is a little in the past.
    engine::Moment shownMoment() const;
    bool isPointerOnAxes() const;

    Workspace& workspace_;
    OrbitCamera camera_;

private:
    void addCanvas(std::unique_ptr<render::Renderer> renderer);
    void showFailure(const QString& log);
    render::RenderFrame frame();
    void moveWithScene(const engine::Moment& moment);
    bool isRiding() const;
    void followRun();
    Aabb selectionBounds();
    float aspect() const { return static_cast<float>(width()) / static_cast<float>(height()); }

    QStackedLayout* stack_;
    Canvas* canvas_ = nullptr;
    AxisWidget* axes_ = nullptr;
    Display display_;
    std::optional<render::Camera> frozen_;

    std::string through_;
    render::Camera ridden_; // it may roll, which `camera_` cannot
    Pose ridingPose_;       // of `camera_`; any other means that the user has moved it
    std::string followed_;
    Vec3 followedPlace_{0.0f};

    std::optional<engine::Moment> shown_;
    engine::ViewOptions options_{.gizmos = true};
    bool selectionStale_ = true;
    bool showsGhosts_ = false;
};

} // namespace tumble::editor
