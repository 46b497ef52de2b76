#pragma once

#include "render/passes/canvas.h"

namespace tumble::render {

/// Particles as lit spheres painted on one triangle each. The vertex shader fetches them from a texture, because
/// QRhi can adopt another context's texture but not its buffer.
class ParticlePass {
public:
    explicit ParticlePass(Canvas& canvas);

    void prepare(const ParticleViewPtr& view, QRhiResourceUpdateBatch& uploads);
    void drawShadows() { drawWith(*shadowPipeline_); }
    void draw() { drawWith(*pipeline_); }

private:
    void drawWith(QRhiGraphicsPipeline& pipeline);
    void adopt(const ParticleView& view);
    void upload(const ParticleView& view, QRhiResourceUpdateBatch& uploads);

    Canvas& canvas_;
    std::unique_ptr<QRhiGraphicsPipeline> pipeline_;
    std::unique_ptr<QRhiGraphicsPipeline> shadowPipeline_;
    std::unique_ptr<QRhiSampler> sampler_;
    ParticleViewPtr view_; // held so that the solver leaves its texture alone until the frame is drawn
    std::unique_ptr<QRhiTexture> texture_;
    bool ownsTexture_ = false;
    TextureBindings bindings_;
};

} // namespace tumble::render
