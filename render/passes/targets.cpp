#include "render/passes/targets.h"

namespace tumble::render {
namespace {

std::unique_ptr<QRhiTextureRenderTarget> makeTarget(Device& device,
                                                    const QRhiTextureRenderTargetDescription& description,
                                                    std::unique_ptr<QRhiRenderPassDescriptor>& pass)
{
    QRhiTextureRenderTarget* target = device.rhi().newTextureRenderTarget(description);
    pass.reset(target->newCompatibleRenderPassDescriptor());
    target->setRenderPassDescriptor(pass.get());
    return device.create(target, "a render target");
}

} // namespace

ColorTarget::ColorTarget(Device& device, QSize size)
{
    constexpr int kSamples = 4;
    QRhi& rhi = device.rhi();
    samples = rhi.supportedSampleCounts().contains(kSamples) ? kSamples : 1;
    const std::string what = "a picture of " + std::to_string(size.width()) + " × " + std::to_string(size.height());
    texture = device.create(
        rhi.newTexture(QRhiTexture::RGBA8, size, 1, QRhiTexture::RenderTarget | QRhiTexture::UsedAsTransferSource),
        what);
    multisampled = device.create(rhi.newRenderBuffer(QRhiRenderBuffer::Color, size, samples), what);
    depth = device.create(rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, size, samples), what);

    QRhiColorAttachment color(multisampled.get());
    color.setResolveTexture(texture.get());
    target = makeTarget(device, {color, depth.get()}, pass);
}

DepthTarget::DepthTarget(Device& device, QSize size)
    : texture(
          device.create(device.rhi().newTexture(QRhiTexture::D32F, size, 1, QRhiTexture::RenderTarget), "a depth map"))
{
    QRhiTextureRenderTargetDescription description;
    description.setDepthTexture(texture.get());
    target = makeTarget(device, description, pass);
}

} // namespace tumble::render
