#pragma once

#include "editor/viewport/canvas.h"
#include "editor/viewport/orbit_camera.h"

class QStackedLayout;

namespace tumble::editor {

/// The picture of the scene, and the mouse on it. When nothing can be drawn it says why instead.
class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer, QWidget* parent = nullptr);

    const OrbitCamera& camera() const { return camera_; }
    /// Null when nothing can be drawn.
    Canvas* canvas() const { return canvas_; }
    /// Where a point of the world is seen, in the widget's coordinates.
    QPointF positionOf(Vec3 point) const;

    /// What a click adds; with none, a click selects.
    void setSpawned(std::optional<scene::ShapeType> type);
    /// Fits the selection, or with none the whole scene, into the picture.
    void frameSelection();
    void frameBox(const Aabb& box);
    /// On the surface that is seen at a position of the widget, or else on y = 0.
    Site siteAt(QPointF position);
    /// Backs away from the target, if that is needed to see the selection.
    void revealSelection();
    /// Looks from the scene's first camera, or else at the whole scene.
    void showScene();
    /// Takes back the drag in progress, and says whether there was one.
    bool cancelDrag();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Mode : std::uint8_t { Idle, Undecided, Dragging, Orbiting, Panning };

    void showFailure(const QString& log);
    render::RenderFrame frame();
    Aabb selectionBounds();
    float aspect() const { return static_cast<float>(width()) / static_cast<float>(height()); }
    Vec2 screenOf(QPointF position) const;
    Pointer pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const;
    void endGesture();
    void redraw();
    void followRun();

    Workspace& workspace_;
    QStackedLayout* stack_;
    Canvas* canvas_ = nullptr;
    OrbitCamera camera_;
    std::optional<scene::ShapeType> spawned_;
    Mode mode_ = Mode::Idle;
    QPointF last_; // where the press was, until it is decided
    std::optional<engine::Pick> pressed_;
    std::unique_ptr<Drag> drag_;
};

} // namespace tumble::editor
