#include "render/passes/outline_pass.h"

namespace tumble::render {
namespace {

constexpr float kMargin = 4.0f; // logical pixels: more than the line's width in outline.frag

QRhiVertexInputLayout inputLayout()
{
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Vec2)}});
    layout.setAttributes({{0, 0, QRhiVertexInputAttribute::Float2, 0}});
    return layout;
}

/// Two triangles over the box's part of the screen, so that the rest is not searched for edges.
std::vector<Vec2> coveringTriangles(const Aabb& box, const View& view, float pixelRatio)
{
    Vec2 low(1.0f);
    Vec2 high(-1.0f);
    const Mat4 toClip = view.viewProjection();
    for (int corner = 0; corner < 8; ++corner) {
        const Vec4 clip = toClip * Vec4(box.min + Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * box.size(), 1.0f);
        const bool inFront = view.camera.isOrthographic() || clip.w > view.nearPlane;
        low = inFront ? glm::min(low, Vec2(clip) / clip.w) : Vec2(-1.0f);
        high = inFront ? glm::max(high, Vec2(clip) / clip.w) : Vec2(1.0f);
    }
    const Vec2 margin = 2.0f * kMargin * pixelRatio / view.size;
    low = glm::max(low - margin, -1.0f);
    high = glm::min(high + margin, 1.0f);
    return {low, {high.x, low.y}, high, low, high, {low.x, high.y}};
}

} // namespace

OutlinePass::OutlinePass(Canvas& canvas)
    : canvas_(canvas), pipeline_(canvas.pipeline({.vertexShader = "outline.vert",
                                                  .fragmentShader = "outline.frag",
                                                  .inputs = inputLayout(),
                                                  .blended = true,
                                                  .depthTest = false})),
      sampler_(canvas.device().sampler(QRhiSampler::Nearest, QRhiSampler::ClampToEdge))
{
}

void OutlinePass::prepare(const Aabb& outlined, const View& view, float pixelRatio, QRhiResourceUpdateBatch& uploads)
{
    wanted_ = !outlined.empty();
    if (!wanted_) {
        return;
    }
    if (const QSize size = canvas_.picture().pixelSize(); !mask_ || mask_->texture->pixelSize() != size) {
        mask_ = std::make_unique<DepthTarget>(canvas_.device(), size);
        bindings_ = canvas_.bind(*mask_->texture, *sampler_);
    }
    canvas_.stream(corners_, coveringTriangles(outlined, view, pixelRatio), uploads);
}

void OutlinePass::draw()
{
    if (wanted_) {
        canvas_.draw(
            {.pipeline = pipeline_.get(), .bindings = &bindings_, .vertices = 6, .inputs = {{corners_.get(), 0}}});
    }
}

} // namespace tumble::render
