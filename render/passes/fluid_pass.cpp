#include "render/passes/fluid_pass.h"

namespace tumble::render {
namespace {

constexpr int kTexelsPerParticle = sizeof(Particle) / sizeof(Vec4);
constexpr int kTextureWidth = kTexelsPerParticle * ParticleView::kRowLength;

} // namespace

void FluidPass::prepare(const RenderFrame& frame, const View& view)
{
    if (frame.particles != view_) {
        view_ = frame.particles;
        if (!view_ || view_->count == 0) {
            texture_.reset();
        } else if (view_->texture != 0) {
            adopt(*view_);
        } else {
            upload(*view_);
        }
    }
    if (texture_) {
        const FluidLook look = view.settings.fluid;
        const bool plain = look == FluidLook::Surface;
        isSurface_ = plain && !view_->granular && view.settings.mode == ViewMode::Shaded;
        paint_ = plain && !view_->granular ? 1 : static_cast<int>(look);
        const float lag = 4.0f * frame.redSpeed * frame.particleLag;
        area_ = view.areaOf(view_->bounds.expanded(3.0f * frame.particleRadius + lag), 2.0f);
    }
}

void FluidPass::adopt(const ParticleView& view)
{
    texture_.reset(canvas_.device().rhi().newTexture(QRhiTexture::RGBA32F, {kTextureWidth, view.textureRows}));
    ownsTexture_ = false;
    if (!texture_->createFrom({view.texture, 0})) {
        canvas_.device().fail("the renderer could not use the fluid solver's texture");
    }
}

void FluidPass::upload(const ParticleView& view)
{
    const QSize size(kTextureWidth, static_cast<int>((view.count - 1) / ParticleView::kRowLength + 1));
    if (!texture_ || !ownsTexture_ || texture_->pixelSize() != size) {
        texture_ = canvas_.storage().texture(QRhiTexture::RGBA32F, size);
        ownsTexture_ = true;
    }
    QByteArray rows(static_cast<qsizetype>(sizeof(Vec4)) * size.width() * size.height(), '\0');
    std::memcpy(rows.data(), view.inMemory.data(), view.count * sizeof(Particle));
    canvas_.upload(*texture_, {{0, 0, QRhiTextureSubresourceUploadDescription(rows)}});
}

void FluidPass::drawParticles(DrawCall call)
{
    call.textures[kTable] = {texture_.get()};
    call.vertices = static_cast<std::uint32_t>(3 * view_->count);
    canvas_.draw(call);
}

void FluidPass::drawShadows(const View& view)
{
    if (!texture_ || (isSurface_ && !view.preset.fine)) {
        return;
    }
    drawParticles({.style = {{"particle_depth.vert", 1}, {"particle_depth.frag", isSurface_ ? 1 : 0}},
                   .instances = static_cast<std::uint32_t>(view.cascades.size())});
}

void FluidPass::drawSphereDepths()
{
    drawParticles({{{"particle_depth.vert"}, {"particle_depth.frag"}}});
}

void FluidPass::drawSpheres()
{
    drawParticles(lighting_.call({{"particle.vert", paint_}, {"particle.frag"}}));
}

Sampled FluidPass::findSurface(const View& view, Sampled depths)
{
    const Target& front = canvas_.target("fluid's front", {coarseSize(view), QRhiTexture::D32F});
    canvas_.beginLayer(front);
    drawParticles({{{"fluid_splat.vert"}, {"fluid_splat.frag", 0}}});
    canvas_.endLayer();

    const Target& thickness = canvas_.target("fluid's thickness", {coarseSize(view), QRhiTexture::RGBA16F});
    DrawCall splats{{{"fluid_splat.vert"}, {"fluid_splat.frag", 1}, nullptr, Depth::Ignored, Blend::Add}};
    splats.textures[kOwn] = depths;
    canvas_.beginLayer(thickness);
    drawParticles(splats);
    canvas_.endLayer();

    const TargetDef def{coarseSize(view), QRhiTexture::RGBA32F};
    const std::array targets{&canvas_.target("fluid", def), &canvas_.target("smoothed fluid", def)};
    Sampled surface =
        canvas_.filter(*targets[0], area_, {"fluid_smooth.frag"}, {thickness.texture.get()}, {front.texture.get()});
    for (int line = 1; line < (view.preset.fine ? 6 : 2); ++line) {
        surface = canvas_.filter(*targets[line % 2], area_, {"fluid_smooth.frag", line}, surface);
    }
    return surface;
}

DrawCall FluidPass::surfaceCall(Sampled surface, Sampled depths, const Target& picture)
{
    const Target& behind = canvas_.target("behind the fluid", {picture.def.size});
    canvas_.copy(picture, behind);
    DrawCall lit = lighting_.call({{}, {"fluid_surface.frag"}});
    lit.textures[kOwn] = surface;
    lit.textures[kOwn + 1] = {behind.texture.get(), Sampling::Linear};
    lit.textures[kOwn + 2] = depths;
    DrawCall call = canvas_.covering(area_, lit.style.fragment, lit.textures);
    call.style.depth = Depth::Written;
    call.style.blend = Blend::Over;
    return call;
}

} // namespace tumble::render
