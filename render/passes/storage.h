#pragma once

#include "render/rhi/device.h"

namespace tumble::render {

using BufferPtr = std::shared_ptr<QRhiBuffer>;
using ImagePtr = std::shared_ptr<QRhiTexture>;

struct TargetDef {
    QSize size;
    QRhiTexture::Format format = QRhiTexture::RGBA8; // D32F makes a depth map with no colour
    bool depthBuffer = false;
    int samples = 1; // more need a depth buffer

    bool operator==(const TargetDef&) const = default;
};

/// A texture to draw into.
struct Target {
    TargetDef def;
    ImagePtr texture;
    std::vector<std::shared_ptr<QRhiResource>> attachments;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> cleared;
    std::unique_ptr<QRhiTextureRenderTarget> resumed; // keeps what was drawn
};

/// Makes the renderer's buffers and textures, and counts the memory of those that live. It must outlive them.
class Storage {
public:
    explicit Storage(Device& device) : device_(device) {}

    BufferPtr buffer(QRhiBuffer::Type type, QRhiBuffer::UsageFlag usage, std::size_t bytes);
    ImagePtr texture(QRhiTexture::Format format, QSize size, QRhiTexture::Flags flags = {});
    Target target(const TargetDef& def);

    /// A buffer of at least this size from the pool, until the next call of reclaim().
    QRhiBuffer* borrow(QRhiBuffer::UsageFlag usage, std::size_t bytes);
    /// Takes back all that was borrowed, and frees what has long been idle.
    void reclaim();
    /// Since reclaim().
    int buffersMade() const { return made_; }

    std::int64_t bytes() const { return bytes_; }

private:
    struct Pooled {
        BufferPtr buffer;
        int idleFrames = 0;
    };

    template <class Resource>
    std::shared_ptr<Resource> counted(std::unique_ptr<Resource> resource, std::int64_t bytes);
    std::shared_ptr<QRhiRenderBuffer> floatDepthBuffer(QSize size, int samples);

    Device& device_;
    std::int64_t bytes_ = 0;
    int made_ = 0;
    std::vector<Pooled> pool_;
};

} // namespace tumble::render
