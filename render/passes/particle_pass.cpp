#include "render/passes/particle_pass.h"

namespace tumble::render {
namespace {

constexpr int kTexelsPerParticle = sizeof(Particle) / sizeof(Vec4);
constexpr int kTextureWidth = kTexelsPerParticle * ParticleView::kRowLength;

} // namespace

ParticlePass::ParticlePass(Canvas& canvas)
    : canvas_(canvas), pipeline_(canvas.pipeline({"particle.vert", "particle.frag"})),
      shadowPipeline_(canvas.pipeline({"particle_shadow.vert", "particle_shadow.frag", {}, Layer::Depth})),
      sampler_(canvas.device().sampler(QRhiSampler::Nearest, QRhiSampler::ClampToEdge))
{
}

void ParticlePass::prepare(const ParticleViewPtr& view, QRhiResourceUpdateBatch& uploads)
{
    if (view == view_) {
        return;
    }
    view_ = view;
    if (!view || view->count == 0) {
        bindings_ = {};
        texture_.reset();
    } else if (view->texture != 0) {
        adopt(*view);
    } else {
        upload(*view, uploads);
    }
}

void ParticlePass::adopt(const ParticleView& view)
{
    texture_.reset(canvas_.device().rhi().newTexture(QRhiTexture::RGBA32F, {kTextureWidth, view.textureRows}));
    ownsTexture_ = false;
    if (!texture_->createFrom({view.texture, 0})) {
        canvas_.device().fail("the renderer could not use the fluid solver's texture");
    }
    bindings_ = canvas_.bind(*texture_, *sampler_);
}

void ParticlePass::upload(const ParticleView& view, QRhiResourceUpdateBatch& uploads)
{
    const QSize size(kTextureWidth, static_cast<int>((view.count - 1) / ParticleView::kRowLength + 1));
    if (!texture_ || !ownsTexture_ || texture_->pixelSize() != size) {
        Device& device = canvas_.device();
        texture_ = device.create(device.rhi().newTexture(QRhiTexture::RGBA32F, size), "the particles' texture");
        ownsTexture_ = true;
        bindings_ = canvas_.bind(*texture_, *sampler_);
    }
    QByteArray rows(static_cast<qsizetype>(sizeof(Vec4)) * size.width() * size.height(), '\0');
    std::memcpy(rows.data(), view.inMemory.data(), view.count * sizeof(Particle));
    uploads.uploadTexture(texture_.get(), QRhiTextureUploadEntry(0, 0, QRhiTextureSubresourceUploadDescription(rows)));
}

void ParticlePass::drawWith(QRhiGraphicsPipeline& pipeline)
{
    if (texture_) {
        canvas_.draw({&pipeline, &bindings_, static_cast<std::uint32_t>(3 * view_->count)});
    }
}

} // namespace tumble::render
