#pragma once

#include "core/base/particle.h"
#include "render/rhi/device.h"

namespace tumble::render {

/// Hands an OpenGL solver's particles to the renderer's context without leaving the GPU. Each view is a texture that
/// no one else holds, filled before it is handed out, so neither side ever waits for the other.
class ViewPool {
public:
    /// False under Vulkan, and when the device is not in the global share group.
    static bool worksOn(const Device& device);

    explicit ViewPool(Device& device) : device_(device) {}

    /// Gives `view` its texture. Null if the device fails.
    ParticleViewPtr publish(QRhiBuffer& particles, QRhiBuffer& pressed, float pressureScale, ParticleView view);

private:
    struct SharedTexture;
    std::shared_ptr<SharedTexture> freeTexture(int rows);

    Device& device_;
    std::unique_ptr<QRhiComputePipeline> pipeline_;
    std::unique_ptr<QRhiBuffer> constants_;
    std::vector<std::shared_ptr<SharedTexture>> textures_;
};

} // namespace tumble::render
