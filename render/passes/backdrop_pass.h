#pragma once

#include "render/passes/texture_cache.h"

namespace tumble::render {

/// What reaches the horizon: ground planes, the sky and the grid. Each is one triangle over the whole picture.
class BackdropPass {
public:
    explicit BackdropPass(Canvas& canvas);

    void prepare(const RenderFrame& frame, TextureCache& textures, QRhiResourceUpdateBatch& uploads);
    /// After everything opaque, so that hidden pixels are not shaded.
    void draw() { canvas_.draw(calls_); }

private:
    Canvas& canvas_;
    std::unique_ptr<QRhiGraphicsPipeline> ground_;
    std::unique_ptr<QRhiGraphicsPipeline> sky_;
    std::unique_ptr<QRhiGraphicsPipeline> grid_;
    std::unique_ptr<QRhiBuffer> planes_;
    std::vector<DrawCall> calls_;
};

} // namespace tumble::render
