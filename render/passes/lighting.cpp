#include "render/passes/lighting.h"

#include "render/passes/sky_image.h"

namespace tumble::render {

QSize coarseSize(const View& view)
{
    const glm::ivec2 size = (view.size - 1) / view.preset.coarseness + 1;
    return {size.x, size.y};
}

void Lighting::prepare(const RenderFrame& frame, const View& view)
{
    if (!sky_) {
        const std::vector<QImage>& levels = SkyImage::get().levels;
        sky_ = canvas_.storage().texture(QRhiTexture::RGBA8, levels.front().size(), QRhiTexture::MipMapped);
        std::vector<QRhiTextureUploadEntry> entries;
        entries.reserve(levels.size());
        for (const QImage& level : levels) {
            entries.emplace_back(0, static_cast<int>(entries.size()), QRhiTextureSubresourceUploadDescription(level));
        }
        canvas_.upload(*sky_, entries);
    }
    const int side = view.preset.shadowSide;
    const QSize atlas =
        view.cascades.empty() ? QSize(1, 1) : QSize(side * static_cast<int>(view.cascades.size()), side);
    shadowMap_ = &canvas_.target("shadows", {atlas, QRhiTexture::D32F});
    occlusion_ = view.preset.fine ? &canvas_.target("occlusion", {coarseSize(view), QRhiTexture::R8}) : nullptr;
    variant_ = (view.preset.fine ? kFine : 0) | (frame.lamps.empty() ? 0 : kLamps);
}

void Lighting::drawOcclusion(Sampled depths)
{
    const Target& noisy = canvas_.target("noisy occlusion", {occlusion_->def.size, QRhiTexture::RGBA16F});
    canvas_.filter(*occlusion_, kWholePicture, {"occlusion_blur.frag"},
                   canvas_.filter(noisy, kWholePicture, {"occlusion.frag"}, depths));
}

DrawCall Lighting::call(const Style& style) const
{
    DrawCall result{style};
    result.style.fragment.variant |= variant_;
    result.textures[kShadowMap] = {shadowMap_->texture.get(), Sampling::Compared};
    result.textures[kSkyImage] = {sky_.get(), Sampling::Levels};
    result.textures[kOcclusion] = {occlusion_ != nullptr ? occlusion_->texture.get() : nullptr, Sampling::Linear};
    return result;
}

} // namespace tumble::render
