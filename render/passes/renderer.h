#pragma once

#include "core/base/result.h"
#include "render/frame/render_frame.h"
#include "render/frame/settings.h"
#include "render/frame/statistics.h"

#include <QImage>
#include <QSize>

#include <memory>
#include <string>
#include <vector>

namespace tumble::render {

struct Picture {
    QImage image;
    FrameStatistics statistics; // of its last tile
};

/// Draws frames into a texture, through QRhi on an OpenGL context of its own. Use it on the GUI thread only.
///
/// For a QOpenGLWidget, call prepareOpenGL() before the application is made, and in paintGL():
///
///     const auto statistics = renderer.render(frame, size() * devicePixelRatio(), devicePixelRatio());
///     makeCurrent();
///     renderer.blit(defaultFramebufferObject());
///
/// Nothing here belongs to the widget's context, so the picture survives re-docking.
class Renderer {
public:
    static constexpr int kLongestSide = 16384; // of a picture()

    /// Sets the default surface format and turns on context sharing. Call it before making the application object.
    static void prepareOpenGL();

    /// Needs a QGuiApplication. The error holds the driver's log when there is no context.
    static Result<std::unique_ptr<Renderer>> create();
    ~Renderer();

    /// `size` is in device pixels, and `pixelRatio` scales line widths. It waits until the device has drawn the frame,
    /// and leaves the renderer's own context current.
    Result<FrameStatistics> render(const RenderFrame& frame, QSize size, float pixelRatio = 1.0f,
                                   const RenderSettings& settings = {});

    /// Draws and reads back a picture, tile by tile if it is large, so that the device's memory does not limit it.
    Result<Picture> picture(const RenderFrame& frame, QSize size, const RenderSettings& settings = {},
                            int tileSide = 2048);

    /// Frees every shader, buffer and texture, the last frame's too. The next frame makes what it needs.
    void freeMemory();

    /// Reads the last frame back.
    Result<QImage> image();

    /// Copies the last frame into a framebuffer of the current context, which must not be multisampled.
    void blit(unsigned framebuffer);

    /// What went wrong since the last call without stopping the drawing, such as a damaged texture.
    std::vector<std::string> takeWarnings();

    std::string deviceName() const;
    /// Whether OpenGL runs on the CPU.
    bool isSoftware() const;

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

} // namespace tumble::render
