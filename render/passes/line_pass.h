#pragma once

#include "render/passes/canvas.h"

namespace tumble::render {

/// Lines of any width with round ends. A point is a line of no length.
class LinePass {
public:
    explicit LinePass(Canvas& canvas);

    void prepare(const RenderFrame& frame, QRhiResourceUpdateBatch& uploads);
    void draw();

private:
    struct Group {
        std::unique_ptr<QRhiGraphicsPipeline> pipeline;
        std::unique_ptr<QRhiBuffer> strokes;
        std::uint32_t count = 0;
    };

    Canvas& canvas_;
    std::array<Group, 2> groups_; // depth-tested, then on top
};

} // namespace tumble::render
