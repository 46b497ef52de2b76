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

/// Depth as the sun sees it.
struct ShadowTarget {
    ShadowTarget(Device& device, int side);

    std::unique_ptr<QRhiTexture> texture;
    std::unique_ptr<QRhiSampler> sampler;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> target;
};

} // namespace tumble::render
