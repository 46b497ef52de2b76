#include "render/passes/storage.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>

#include <bit>

namespace tumble::render {
namespace {

std::int64_t area(QSize size)
{
    return std::int64_t{size.width()} * size.height();
}

std::string pictureOf(QSize size)
{
    return "a picture of " + std::to_string(size.width()) + " × " + std::to_string(size.height());
}

int bytesPerTexel(QRhiTexture::Format format)
{
    switch (format) {
    case QRhiTexture::R8: return 1;
    case QRhiTexture::RGBA16F: return 8;
    case QRhiTexture::RGBA32F: return 16;
    default: return 4;
    }
}

} // namespace

template <class Resource>
std::shared_ptr<Resource> Storage::counted(std::unique_ptr<Resource> resource, std::int64_t bytes)
{
    bytes_ += bytes;
    return {resource.release(), [this, bytes](Resource* gone) {
                bytes_ -= bytes;
                delete gone;
            }};
}

BufferPtr Storage::buffer(QRhiBuffer::Type type, QRhiBuffer::UsageFlag usage, std::size_t bytes)
{
    return counted(device_.buffer(type, usage, bytes), static_cast<std::int64_t>(bytes));
}

ImagePtr Storage::texture(QRhiTexture::Format format, QSize size, QRhiTexture::Flags flags)
{
    const std::int64_t bytes = area(size) * bytesPerTexel(format);
    return counted(device_.create(device_.rhi().newTexture(format, size, 1, flags), pictureOf(size)),
                   flags.testFlag(QRhiTexture::MipMapped) ? bytes * 4 / 3 : bytes);
}

// QRhi's own multisampled depth is 24-bit fixed point, which gains nothing from being reversed.
std::shared_ptr<QRhiRenderBuffer> Storage::floatDepthBuffer(QSize size, int samples)
{
    QOpenGLExtraFunctions* gl = device_.openGLContext()->extraFunctions();
    GLuint name = 0;
    gl->glGenRenderbuffers(1, &name);
    gl->glBindRenderbuffer(GL_RENDERBUFFER, name);
    gl->glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_DEPTH32F_STENCIL8, size.width(), size.height());
    const auto buffer = counted(
        std::unique_ptr<QRhiRenderBuffer>(device_.rhi().newRenderBuffer(QRhiRenderBuffer::DepthStencil, size, samples)),
        8 * area(size) * samples);
    if (!buffer->createFrom({name})) {
        device_.fail(device_.name() + " could not make " + pictureOf(size));
    }
    return {buffer.get(), [this, gl, name, buffer](QRhiRenderBuffer*) {
                if (device_.rhi().makeThreadLocalNativeContextCurrent()) {
                    gl->glDeleteRenderbuffers(1, &name);
                }
            }};
}

Target Storage::target(const TargetDef& def)
{
    QRhi& rhi = device_.rhi();
    Target result;
    result.def = def;
    result.texture = texture(def.format, def.size, QRhiTexture::RenderTarget | QRhiTexture::UsedAsTransferSource);
    QRhiTextureRenderTargetDescription description;
    if (def.format == QRhiTexture::D32F) {
        description.setDepthTexture(result.texture.get());
    } else if (def.samples > 1) {
        const auto samples = counted(
            device_.create(rhi.newRenderBuffer(QRhiRenderBuffer::Color, def.size, def.samples), pictureOf(def.size)),
            4 * area(def.size) * def.samples);
        const auto depth = floatDepthBuffer(def.size, def.samples);
        QRhiColorAttachment color(samples.get());
        color.setResolveTexture(result.texture.get());
        description = {color, depth.get()};
        result.attachments = {samples, depth};
    } else if (def.depthBuffer) {
        const ImagePtr depth = texture(QRhiTexture::D32F, def.size, QRhiTexture::RenderTarget);
        description = {QRhiColorAttachment(result.texture.get()), depth.get()};
        result.attachments = {depth};
    } else {
        description = {QRhiColorAttachment(result.texture.get())};
    }
    const auto make = [&](QRhiTextureRenderTarget::Flags flags) {
        QRhiTextureRenderTarget* made = rhi.newTextureRenderTarget(description, flags);
        if (!result.pass) {
            result.pass.reset(made->newCompatibleRenderPassDescriptor());
        }
        made->setRenderPassDescriptor(result.pass.get());
        return device_.create(made, pictureOf(def.size));
    };
    result.cleared = make({});
    if (def.depthBuffer) {
        result.resumed = make(QRhiTextureRenderTarget::PreserveColorContents |
                              QRhiTextureRenderTarget::PreserveDepthStencilContents);
    }
    return result;
}

QRhiBuffer* Storage::borrow(QRhiBuffer::UsageFlag usage, std::size_t bytes)
{
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(bytes, 4096));
    for (Pooled& pooled : pool_) {
        if (pooled.idleFrames > 0 && pooled.buffer->usage() == usage && std::cmp_equal(pooled.buffer->size(), size)) {
            pooled.idleFrames = 0;
            return pooled.buffer.get();
        }
    }
    ++made_;
    pool_.push_back({buffer(QRhiBuffer::Dynamic, usage, size)});
    return pool_.back().buffer.get();
}

void Storage::reclaim()
{
    constexpr int kKeptFrames = 120;
    for (Pooled& pooled : pool_) {
        ++pooled.idleFrames;
    }
    std::erase_if(pool_, [](const Pooled& pooled) { return pooled.idleFrames > kKeptFrames; });
    made_ = 0;
}

} // namespace tumble::render
