#pragma once

#include "editor/tools/overlay.h"
#include "editor/viewport/display.h"
#include "render/passes/renderer.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTimer>

namespace tumble::editor {

struct DrawingFigures {
    render::FrameStatistics statistics;
    double framesPerSecond = 0.0; // zero until two frames have followed each other
    double milliseconds = 0.0;    // from start to end
    float sceneMs = 0.0f;         // of those, to list what there is to draw
    render::Quality quality = render::Quality::Low;
    QSize pixels;
    std::string device;
};

/// Shows what the renderer draws, with a tool's marks over it, and nothing more: input goes to its parent.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    using FrameSource = std::function<render::RenderFrame()>;

    Canvas(std::unique_ptr<render::Renderer> renderer, FrameSource source, QWidget* parent);

    const DrawingFigures& figures() const { return figures_; }
    void setDisplay(const Display& display, const std::optional<render::Camera>& frozen);
    /// For one picture, after which the scene is drawn again.
    render::Renderer& lendRenderer();
    /// For a new scene: a driver may hold megabytes for each shader that the old one used.
    void freeMemory();
    void redraw();
    bool isStale() const { return stale_; }
    /// The scene is not drawn again for their sake.
    void showMarks(std::vector<Overlay::Mark> marks);
    /// Draws again once it has been idle for as long as its last frame took.
    void updateAfterRest();

signals:
    void drawn();
    void warned(const QString& text);
    void failed(const QString& log);

protected:
    void paintGL() override;

private:
    bool drawScene();

    std::unique_ptr<render::Renderer> renderer_;
    FrameSource source_;
    render::RenderSettings settings_;
    std::optional<QualityGovernor> governor_; // while the quality is automatic
    DrawingFigures figures_;
    QElapsedTimer sinceLastFrame_; // since it began
    QTimer rest_;
    std::vector<Overlay::Mark> marks_;
    std::vector<Overlay::Mark> legend_; // of the fluid's colours
    bool stale_ = true;                 // the renderer's picture
    bool painting_ = false;
};

} // namespace tumble::editor
