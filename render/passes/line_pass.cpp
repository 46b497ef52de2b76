#include "render/passes/line_pass.h"

#include "render/passes/draw_list.h"

namespace tumble::render {
namespace {

/// One line as line.vert reads it.
struct Stroke {
    Vec3 from;
    float width;
    Vec3 to;
    glm::u8vec4 color;
};

} // namespace

LinePass::LinePass(Canvas& canvas) : canvas_(canvas)
{
    using Attribute = QRhiVertexInputAttribute;
    PipelineDef def{.vertexShader = "line.vert", .fragmentShader = "line.frag", .blended = true};
    def.inputs.setBindings({{sizeof(Stroke), QRhiVertexInputBinding::PerInstance}});
    def.inputs.setAttributes({{0, 0, Attribute::Float4, offsetof(Stroke, from)},
                              {0, 1, Attribute::Float3, offsetof(Stroke, to)},
                              {0, 2, Attribute::UNormByte4, offsetof(Stroke, color)}});
    groups_[0].pipeline = canvas.pipeline(def);
    def.depthTest = false;
    groups_[1].pipeline = canvas.pipeline(def);
}

void LinePass::prepare(const RenderFrame& frame, QRhiResourceUpdateBatch& uploads)
{
    std::array<std::vector<Stroke>, 2> strokes;
    for (const Line& line : frame.lines) {
        strokes[line.onTop ? 1 : 0].push_back({line.from, line.width, line.to, packColor(line.color)});
    }
    for (const Point& point : frame.points) {
        strokes[point.onTop ? 1 : 0].push_back({point.position, point.size, point.position, packColor(point.color)});
    }
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        canvas_.stream(groups_[i].strokes, strokes[i], uploads);
        groups_[i].count = static_cast<std::uint32_t>(strokes[i].size());
    }
}

void LinePass::draw()
{
    for (const Group& group : groups_) {
        canvas_.draw({.pipeline = group.pipeline.get(),
                      .vertices = 6,
                      .instances = group.count,
                      .inputs = {{group.strokes.get(), 0}}});
    }
}

} // namespace tumble::render
