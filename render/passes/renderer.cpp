#include "render/passes/renderer.h"

#include "render/passes/backdrop_pass.h"
#include "render/passes/line_pass.h"
#include "render/passes/mesh_pass.h"
#include "render/passes/outline_pass.h"
#include "render/passes/particle_pass.h"

#include <QCoreApplication>
#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>

namespace tumble::render {
namespace {

constexpr int kOpenGLMajor = 3;
constexpr int kOpenGLMinor = 3;

/// Everything that lives on the device.
struct Passes {
    explicit Passes(Device& device)
        : canvas(device), textures(canvas), meshes(canvas), particles(canvas), backdrop(canvas), outline(canvas),
          lines(canvas)
    {
    }

    Canvas canvas;
    TextureCache textures;
    MeshPass meshes;
    ParticlePass particles;
    BackdropPass backdrop;
    OutlinePass outline;
    LinePass lines;

    void prepare(const RenderFrame& frame, const View& view, const DrawList& list, float pixelRatio,
                 QRhiResourceUpdateBatch& uploads)
    {
        canvas.beginFrame(frame, view, pixelRatio, uploads);
        textures.dropUnused();
        meshes.prepare(list, textures, uploads);
        particles.prepare(frame.particles, uploads);
        backdrop.prepare(frame, textures, uploads);
        outline.prepare(list.outlined, view, pixelRatio, uploads);
        lines.prepare(frame, uploads);
    }

    void draw(QRhiCommandBuffer& commands, bool shadows)
    {
        if (shadows) {
            canvas.beginLayer(commands, &canvas.shadowMap());
            meshes.drawShadows();
            particles.drawShadows();
            canvas.endLayer();
        }
        if (outline.mask() != nullptr) {
            canvas.beginLayer(commands, outline.mask());
            meshes.drawOutlined();
            canvas.endLayer();
        }
        canvas.beginLayer(commands, nullptr);
        meshes.draw();
        particles.draw();
        backdrop.draw();
        outline.draw();
        lines.draw();
        canvas.endLayer();
    }
};

} // namespace

struct Renderer::Parts {
    std::unique_ptr<Device> device;
    std::unique_ptr<Passes> passes;
    bool hasPicture = false;
    GLsync drawn = nullptr; // signalled when the last frame is complete

    /// Any context of the share group may be current.
    void awaitFrame(QOpenGLExtraFunctions& gl)
    {
        if (drawn != nullptr) {
            gl.glClientWaitSync(drawn, 0, GL_TIMEOUT_IGNORED);
            gl.glDeleteSync(std::exchange(drawn, nullptr));
        }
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

Renderer::~Renderer()
{
    finish();
}

Result<FrameStatistics> Renderer::render(const RenderFrame& frame, QSize size, float pixelRatio)
{
    Device& device = *parts_->device;
    if (const int limit = device.rhi().resourceLimit(QRhi::TextureSizeMax);
        size.isEmpty() || std::max(size.width(), size.height()) > limit) {
        return Error{"cannot draw " + std::to_string(size.width()) + " × " + std::to_string(size.height()) +
                     " pixels: each side must be from 1 to " + std::to_string(limit)};
    }
    const std::vector<Aabb> boxes = worldBoxes(frame);
    const View view(frame, boxes, Vec2(size.width(), size.height()));
    const DrawList list = makeDrawList(frame.instances, boxes, view);

    finish(); // the last frame may still be reading particles that this one lets go of
    parts_->hasPicture = false;
    if (!device.status()) { // start afresh: a smaller picture or scene may well fit
        parts_->passes.reset();
        device.forgetFailure();
        parts_->passes = std::make_unique<Passes>(device);
    }
    Passes& passes = *parts_->passes;
    const Status drawn = device.submit([&](QRhiCommandBuffer& commands) {
        QRhiResourceUpdateBatch* uploads = device.rhi().nextResourceUpdateBatch();
        passes.prepare(frame, view, list, pixelRatio, *uploads);
        if (device.status()) {
            commands.resourceUpdate(uploads);
            passes.draw(commands, !view.shadow.box.empty());
        } else {
            uploads->release();
        }
    });
    if (!drawn) {
        return drawn.error();
    }
    QOpenGLExtraFunctions& gl = *device.openGLContext()->extraFunctions();
    parts_->drawn = gl.glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.glFlush();
    parts_->hasPicture = true;

    FrameStatistics statistics = passes.canvas.statistics();
    statistics.visible = list.visible;
    statistics.culled = list.culled;
    return statistics;
}

void Renderer::finish()
{
    if (parts_->device->rhi().makeThreadLocalNativeContextCurrent()) {
        parts_->awaitFrame(*parts_->device->openGLContext()->extraFunctions());
    }
}

Result<QImage> Renderer::image()
{
    if (!parts_->hasPicture) {
        return Error{"nothing has been drawn"};
    }
    QRhiReadbackResult pixels;
    const Status read = parts_->device->submit([&](QRhiCommandBuffer& commands) {
        QRhiResourceUpdateBatch* batch = parts_->device->rhi().nextResourceUpdateBatch();
        batch->readBackTexture({&parts_->passes->canvas.picture()}, &pixels);
        commands.resourceUpdate(batch);
    });
    if (!read) {
        return read.error();
    }
    QImage upright(pixels.pixelSize, QImage::Format_RGBX8888);
    const qsizetype row = upright.bytesPerLine();
    for (int y = 0; y < upright.height(); ++y) { // OpenGL's first row is the lowest
        std::memcpy(upright.scanLine(upright.height() - 1 - y), pixels.data.constData() + y * row, row);
    }
    return upright.convertToFormat(QImage::Format_RGB32);
}

void Renderer::blit(unsigned framebuffer)
{
    if (!parts_->hasPicture || QOpenGLContext::currentContext() == nullptr) {
        return;
    }
    QOpenGLExtraFunctions& gl = *QOpenGLContext::currentContext()->extraFunctions();
    parts_->awaitFrame(gl);
    QRhiTexture& picture = parts_->passes->canvas.picture();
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
    return parts_->passes->textures.takeWarnings();
}

std::string Renderer::deviceName() const
{
    return parts_->device->name();
}

} // namespace tumble::render
