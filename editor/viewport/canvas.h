#pragma once

#include "render/passes/renderer.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTimer>

namespace tumble::editor {

struct DrawingFigures {
    render::FrameStatistics statistics;
    double framesPerSecond = 0.0; // zero until two frames have followed each other
    double milliseconds = 0.0;    // on this thread, to build and issue the frame
    QSize pixels;
    std::string device;
};

/// Shows what the renderer draws, and nothing more: input goes to its parent.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    using FrameSource = std::function<render::RenderFrame()>;

    Canvas(std::unique_ptr<render::Renderer> renderer, FrameSource source, QWidget* parent);

    const DrawingFigures& figures() const { return figures_; }
    /// Draws again once it has been idle for as long as its last frame took.
    void updateAfterRest();

signals:
    void drawn();
    void warned(const QString& text);
    void failed(const QString& log);

protected:
    void paintGL() override;

private:
    std::unique_ptr<render::Renderer> renderer_;
    FrameSource source_;
    DrawingFigures figures_;
    QElapsedTimer sinceLastFrame_; // since it began
    QTimer rest_;
};

} // namespace tumble::editor
