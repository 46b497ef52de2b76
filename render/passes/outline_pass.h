#pragma once

#include "render/passes/canvas.h"

namespace tumble::render {

/// A line around the selected and hovered instances, which shows through whatever hides them.
class OutlinePass {
public:
    explicit OutlinePass(Canvas& canvas);

    /// `outlined` is around them, in world space.
    void prepare(const Aabb& outlined, const View& view, float pixelRatio, QRhiResourceUpdateBatch& uploads);
    /// Where to draw the outlined instances before draw(). Null when there are none.
    const DepthTarget* mask() const { return wanted_ ? mask_.get() : nullptr; }
    void draw();

private:
    Canvas& canvas_;
    std::unique_ptr<QRhiGraphicsPipeline> pipeline_;
    std::unique_ptr<QRhiSampler> sampler_;
    std::unique_ptr<DepthTarget> mask_;
    TextureBindings bindings_;
    std::unique_ptr<QRhiBuffer> corners_;
    bool wanted_ = false;
};

} // namespace tumble::render
