#pragma once

#include "render/rhi/device.h"

namespace tumble::render {

/// The multisampled picture, and the texture that it is resolved into.
struct ColorTarget {
    ColorTarget(Device& device, QSize size);

    int samples;
    std::unique_ptr<QRhiTexture> texture;
    std::unique_ptr<QRhiRenderBuffer> multisampled;
    std::unique_ptr<QRhiRenderBuffer> depth;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> target;
};

struct DepthTarget {
    DepthTarget(Device& device, QSize size);

    std::unique_ptr<QRhiTexture> texture;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> target;
};

} // namespace tumble::render
