#pragma once

#include "editor/tools/toolbox.h"
#include "editor/viewport/canvas.h"
#include "editor/viewport/orbit_camera.h"

class QSinglePointEvent;
class QStackedLayout;

namespace tumble::editor {

class AxisWidget;

/// The picture of the scene, and the mouse and keys on it: the left button goes to the tools, and the rest moves the
/// camera. When nothing can be drawn it says why instead.
class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer, QWidget* parent = nullptr);

    const OrbitCamera& camera() const { return camera_; }
    Toolbox& toolbox() { return toolbox_; }
    /// Null when nothing can be drawn.
    Canvas* canvas() const { return canvas_; }
    /// Where a point of the world is seen, in the widget's coordinates.
    QPointF positionOf(Vec3 point) const;
    /// On the surface that is seen at a position of the widget, or else on y = 0.
    Site siteAt(QPointF position);

    /// Fits the selection, or with none the whole scene, into the picture.
    void frameSelection();
    void frameBox(const Aabb& box);
    /// Backs away from the target, if that is needed to see the selection.
    void revealSelection();
    /// Looks from the scene's first camera, or else at the whole scene.
    void showScene();
    void lookFrom(Vec3 axis);
    void switchProjection();
    /// Takes back the gesture in progress, and says whether there was one.
    bool cancelDrag() { return toolbox_.cancel(); }

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    enum class Mode : std::uint8_t { Idle, Tool, Orbiting, Panning, Flying };

    void addCanvas(std::unique_ptr<render::Renderer> renderer);
    void showFailure(const QString& log);
    render::RenderFrame frame();
    Lens lens() const;
    Pointer pointer() const;
    /// What zooming and panning keep under the pointer.
    Vec3 pointHeld();
    void track(const QSinglePointEvent& event);
    bool wantsKey(const QKeyEvent& event) const;
    void setMode(Mode mode);
    void fly();
    void redraw();
    void followRun();
    void followTool();
    Aabb selectionBounds();
    float aspect() const { return static_cast<float>(width()) / static_cast<float>(height()); }

    Workspace& workspace_;
    Toolbox toolbox_;
    OrbitCamera camera_;
    QStackedLayout* stack_;
    Canvas* canvas_ = nullptr;
    AxisWidget* axes_ = nullptr;

    // What the picture shows.
    std::optional<engine::Moment> shown_;
    engine::ViewOptions options_{.gizmos = true};
    bool selectionStale_ = true;
    bool showsGhosts_ = false;

    Mode mode_ = Mode::Idle;
    QPointF position_;
    Qt::KeyboardModifiers modifiers_;
    bool inside_ = false;
    Vec3 held_{0.0f};
    std::set<int> flyingKeys_;
    QTimer flight_;
    QElapsedTimer sinceFlown_;
};

} // namespace tumble::editor
