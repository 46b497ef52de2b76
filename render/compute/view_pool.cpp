#include "render/compute/view_pool.h"

#include <QOpenGLExtraFunctions>
#include <private/qopenglcontext_p.h>

#include <atomic>

namespace tumble::render {
namespace {

constexpr int kTexelsPerParticle = sizeof(Particle) / sizeof(Vec4);
constexpr int kWidth = kTexelsPerParticle * ParticleView::kRowLength;

} // namespace

/// Not a QRhiTexture, which would have to die before the solver and on its thread. The guard deletes this one the next
/// time that any context of the share group is current.
struct ViewPool::SharedTexture {
    SharedTexture(QOpenGLContext& context, int rowCount) : rows(rowCount)
    {
        QOpenGLExtraFunctions& gl = *context.extraFunctions();
        gl.glGenTextures(1, &name);
        gl.glBindTexture(GL_TEXTURE_2D, name);
        gl.glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, kWidth, rows);
        guard = new QOpenGLSharedResourceGuard(
            &context, name, [](QOpenGLFunctions* functions, GLuint id) { functions->glDeleteTextures(1, &id); });
    }

    ~SharedTexture() { guard->free(); }
    SharedTexture(const SharedTexture&) = delete;
    SharedTexture& operator=(const SharedTexture&) = delete;

    int rows;
    GLuint name = 0;
    QOpenGLSharedResourceGuard* guard = nullptr;
    std::atomic<bool> held = false;
};

bool ViewPool::worksOn(const Device& device)
{
    QOpenGLContext* global = QOpenGLContext::globalShareContext();
    return global != nullptr && device.openGLContext() != nullptr &&
           QOpenGLContext::areSharing(global, device.openGLContext());
}

std::shared_ptr<ViewPool::SharedTexture> ViewPool::freeTexture(int rows)
{
    std::erase_if(textures_, [rows](const auto& texture) { return texture->rows != rows; });
    for (const std::shared_ptr<SharedTexture>& texture : textures_) {
        if (!texture->held) {
            return texture;
        }
    }
    return textures_.emplace_back(std::make_shared<SharedTexture>(*device_.openGLContext(), rows));
}

ParticleViewPtr ViewPool::publish(QRhiBuffer& particles, QRhiBuffer& pressed, float pressureScale, ParticleView view)
{
    const std::size_t count = view.count;
    if (!device_.rhi().makeThreadLocalNativeContextCurrent()) {
        return nullptr;
    }
    const auto texture = freeTexture(static_cast<int>((count - 1) / ParticleView::kRowLength + 1));
    const std::unique_ptr<QRhiTexture> image(
        device_.rhi().newTexture(QRhiTexture::RGBA32F, {kWidth, texture->rows}, 1, QRhiTexture::UsedWithLoadStore));
    if (!image->createFrom({texture->name, 0})) {
        return nullptr;
    }
    if (!constants_) {
        constants_ = device_.buffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, sizeof pressureScale);
    }
    using Binding = QRhiShaderResourceBinding;
    const auto bindings = device_.bindings({Binding::imageStore(0, Binding::ComputeStage, image.get(), 0),
                                            Binding::bufferLoad(1, Binding::ComputeStage, &particles),
                                            Binding::bufferLoad(2, Binding::ComputeStage, &pressed),
                                            Binding::uniformBuffer(3, Binding::ComputeStage, constants_.get())});
    if (!pipeline_) {
        pipeline_ = device_.computePipeline("fluid/publish.comp", *bindings);
    }
    const Status copied = device_.submit([&](QRhiCommandBuffer& commands) {
        QRhiResourceUpdateBatch* uploads = device_.rhi().nextResourceUpdateBatch();
        uploads->updateDynamicBuffer(constants_.get(), 0, sizeof pressureScale, &pressureScale);
        commands.beginComputePass(uploads);
        commands.setComputePipeline(pipeline_.get());
        commands.setShaderResources(bindings.get());
        commands.dispatch(static_cast<int>((count * kTexelsPerParticle + 255) / 256), 1, 1);
        commands.endComputePass();
    });
    if (!copied) {
        return nullptr;
    }
    device_.finish();

    texture->held = true;
    view.texture = texture->name;
    view.textureRows = texture->rows;
    return {new ParticleView(std::move(view)), [texture](const ParticleView* released) {
                delete released;
                texture->held = false;
            }};
}

} // namespace tumble::render
