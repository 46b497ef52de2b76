#pragma once

#include "editor/tools/toolbox.h"
#include "editor/viewport/scene_picture.h"

class QSinglePointEvent;

namespace tumble::editor {

/// The mouse and keys on the picture: the left button goes to the tools, and the rest moves the camera.
class Viewport : public ScenePicture {
    Q_OBJECT

public:
    Viewport(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer, QWidget* parent = nullptr);

    Toolbox& toolbox() { return toolbox_; }
    /// On the surface that is seen at a position of the widget, or else on y = 0.
    Site siteAt(QPointF position);
    /// Takes back the gesture in progress, and says whether there was one.
    bool cancelDrag() { return toolbox_.cancel(); }

signals:
    /// By a right click on an object, or else for "world".
    void menuWanted(const std::string& owner, QPoint screenPosition);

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

    Overlay overlay() override;
    Pointer pointer() const;
    /// What zooming and panning keep under the pointer.
    Vec3 pointHeld();
    void track(const QSinglePointEvent& event);
    bool wantsKey(const QKeyEvent& event) const;
    void setMode(Mode mode);
    void fly();
    void followTool();

    Toolbox toolbox_;
    Mode mode_ = Mode::Idle;
    QPointF position_;
    std::optional<QPointF> menuPress_; // while the right button is down, and has not moved
    Qt::KeyboardModifiers modifiers_;
    bool inside_ = false;
    Vec3 held_{0.0f};
    std::set<int> flyingKeys_;
    QTimer flight_;
    QElapsedTimer sinceFlown_;
};

} // namespace tumble::editor
