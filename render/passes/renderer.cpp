#include "render/passes/renderer.h"

#include "render/passes/passes.h"

#include <QCoreApplication>
#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>

namespace tumble::render {
namespace {

constexpr int kOpenGLMajor = 3;
constexpr int kOpenGLMinor = 3;

/// OpenGL's first row is the lowest.
Result<QImage> readUpsideDown(Device& device, QRhiTexture* picture)
{
    if (picture == nullptr) {
        return Error{"nothing has been drawn"};
    }
    QRhiReadbackResult pixels;
    const Status read = device.submit([&](QRhiCommandBuffer& commands) {
        QRhiResourceUpdateBatch* batch = device.rhi().nextResourceUpdateBatch();
        batch->readBackTexture({picture}, &pixels);
        commands.resourceUpdate(batch);
    });
    if (!read) {
        return read.error();
    }
    return QImage(reinterpret_cast<const uchar*>(pixels.data.constData()), pixels.pixelSize.width(),
                  pixels.pixelSize.height(), QImage::Format_RGBX8888)
        .convertToFormat(QImage::Format_RGB888);
}

Status checkSize(QSize size, int limit)
{
    if (size.isEmpty() || std::max(size.width(), size.height()) > limit) {
        return Error{"cannot draw " + std::to_string(size.width()) + " × " + std::to_string(size.height()) +
                     " pixels: each side must be from 1 to " + std::to_string(limit)};
    }
    return Done{};
}

} // namespace

struct Renderer::Parts {
    std::unique_ptr<Device> device;
    std::unique_ptr<Passes> passes;

    void startAfresh()
    {
        passes.reset();
        device->rhi().releaseCachedResources();
        device->forgetFailure();
        passes = std::make_unique<Passes>(*device);
    }

    /// After a failure, a smaller picture or scene may well fit.
    Passes& workingPasses()
    {
        if (!device->status()) {
            startAfresh();
        }
        return *passes;
    }
};

void Renderer::prepareOpenGL()
{
    QSurfaceFormat format;
    format.setVersion(kOpenGLMajor, kOpenGLMinor);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

Result<std::unique_ptr<Renderer>> Renderer::create()
{
    const Result<Platform> platform = Platform::forOpenGL(kOpenGLMajor, kOpenGLMinor);
    if (!platform) {
        return platform.error();
    }
    Result<std::unique_ptr<Device>> device = Device::open(*platform);
    if (!device) {
        return device.error();
    }
    auto parts = std::make_unique<Parts>();
    parts->device = std::move(*device);
    parts->passes = std::make_unique<Passes>(*parts->device);
    if (const Status made = parts->device->status(); !made) {
        return made.error();
    }
    return std::unique_ptr<Renderer>(new Renderer(std::move(parts)));
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Renderer::~Renderer() = default;

Result<FrameStatistics> Renderer::render(const RenderFrame& frame, QSize size, float pixelRatio,
                                         const RenderSettings& settings)
{
    if (const Status fits = checkSize(size, parts_->device->rhi().resourceLimit(QRhi::TextureSizeMax)); !fits) {
        return fits.error();
    }
    return parts_->workingPasses().draw(frame, settings, size, {0, 0, size.width(), size.height()}, pixelRatio);
}

void Renderer::freeMemory()
{
    parts_->startAfresh();
}

Result<QImage> Renderer::image()
{
    const Result<QImage> read = readUpsideDown(*parts_->device, parts_->passes->picture());
    return read ? read->transformed(QTransform::fromScale(1, -1)).convertToFormat(QImage::Format_RGB32) : read;
}

Result<Picture> Renderer::picture(const RenderFrame& frame, QSize size, const RenderSettings& settings, int tileSide)
{
    if (const Status fits = checkSize(size, kLongestSide); !fits) {
        return fits.error();
    }
    Picture result{QImage(size, QImage::Format_RGB888), {}};
    if (result.image.isNull()) {
        return Error{"there is not enough memory for the picture"};
    }
    // Ambient occlusion and fluid look at their neighbours, so tiles overlap. Its pattern repeats every 8 pixels.
    const int margin = std::min(size.height() / 128 + 2, 64) * 8;
    for (int y = 0; y < size.height(); y += tileSide) {
        for (int x = 0; x < size.width(); x += tileSide) {
            const QRect own = QRect(x, y, tileSide, tileSide) & result.image.rect();
            const QRect tile = own.adjusted(-margin, -margin, margin, margin) & result.image.rect();
            const Result<FrameStatistics> drawn = parts_->workingPasses().draw(
                frame, settings, size, {tile.x(), tile.y(), tile.width(), tile.height()}, 1.0f);
            const Result<QImage> part =
                drawn ? readUpsideDown(*parts_->device, parts_->passes->picture()) : drawn.error();
            if (!part) {
                return part.error();
            }
            for (int row = own.top(); row <= own.bottom(); ++row) {
                std::memcpy(result.image.scanLine(size.height() - 1 - row) + 3 * x,
                            part->scanLine(row - tile.y()) + 3 * (x - tile.x()), 3 * own.width());
            }
            result.statistics = *drawn;
        }
    }
    return result;
}

void Renderer::blit(unsigned framebuffer)
{
    if (parts_->passes->picture() == nullptr || QOpenGLContext::currentContext() == nullptr) {
        return;
    }
    QOpenGLExtraFunctions& gl = *QOpenGLContext::currentContext()->extraFunctions();
    QRhiTexture& picture = *parts_->passes->picture();
    const QSize size = picture.pixelSize();

    // Contexts do not share framebuffers, and a widget's context changes when it is re-docked.
    GLuint source = 0;
    gl.glGenFramebuffers(1, &source);
    gl.glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    gl.glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                              static_cast<GLuint>(picture.nativeTexture().object), 0);
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl.glBlitFramebuffer(0, 0, size.width(), size.height(), 0, 0, size.width(), size.height(), GL_COLOR_BUFFER_BIT,
                         GL_NEAREST);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.glDeleteFramebuffers(1, &source);
}

std::vector<std::string> Renderer::takeWarnings()
{
    return parts_->passes->takeWarnings();
}

std::string Renderer::deviceName() const
{
    return parts_->device->name();
}

bool Renderer::isSoftware() const
{
    const QString name = QString::fromStdString(deviceName());
    const std::array known{"llvmpipe", "softpipe", "swrast", "SwiftShader", "Software", "Basic Render"};
    return std::any_of(known.begin(), known.end(), [&](const char* word) { return name.contains(word); });
}

} // namespace tumble::render
