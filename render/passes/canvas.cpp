#include "render/passes/canvas.h"

#include <glm/gtc/color_space.hpp>

#include <bit>

namespace tumble::render {
namespace {

/// The block in frame.glsl.
struct FrameUniforms {
    Mat4 viewProjection;
    Mat4 toShadow;
    Vec3 eye;
    float nearPlane;
    Vec3 right;
    float slopeX;
    Vec3 up;
    float slopeY;
    Vec3 forward;
    float focus;
    Vec3 toSun;
    float shadowTexel;
    Vec3 sunlight;
    float ambient;
    Vec2 pixels;
    float pixelRatio;
    float particleLag;
    float tileSide; // the power of ten that suits the scene: a metre in a room-sized one
    float gridUnit;
    float gridFade;
    float orthographicReach;
};

FrameUniforms makeUniforms(const RenderFrame& frame, const View& view, float pixelRatio)
{
    const Mat3 axes = glm::mat3_cast(view.camera.pose.rotation);
    const float gridLevel = std::log10(frame.gridScale > 0.0f ? frame.gridScale : 0.045f * view.focus);
    return {.viewProjection = view.viewProjection(),
            .toShadow = view.shadow.matrix(),
            .eye = view.camera.pose.position,
            .nearPlane = view.nearPlane,
            .right = axes[0],
            .slopeX = view.frustum.slopes().x,
            .up = axes[1],
            .slopeY = view.frustum.slopes().y,
            .forward = -axes[2],
            .focus = view.focus,
            .toSun = view.toSun,
            .shadowTexel = view.shadow.box.empty() ? 0.0f : view.shadow.box.size().x / View::kShadowMapSize,
            .sunlight = glm::convertSRGBToLinear(frame.light.color) * frame.light.intensity,
            .ambient = frame.light.ambient,
            .pixels = view.size,
            .pixelRatio = pixelRatio,
            .particleLag = frame.particleLag,
            .tileSide = std::pow(10.0f, std::floor(std::log10(0.45f * view.focus))),
            .gridUnit = std::pow(10.0f, std::floor(gridLevel)),
            .gridFade = 1.0f - glm::fract(gridLevel),
            .orthographicReach = Camera::kOrthographicReach * view.camera.orthographicDepth};
}

std::unique_ptr<QRhiSampler> comparingSampler(Device& device)
{
    QRhiSampler* sampler = device.rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::None,
                                                   QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge);
    sampler->setTextureCompareOp(QRhiSampler::LessOrEqual);
    return device.create(sampler, "the shadow sampler");
}

} // namespace

Canvas::Canvas(Device& device)
    : device_(device), color_(std::make_unique<ColorTarget>(device, QSize(1, 1))),
      colorPass_(color_->pass->newCompatibleRenderPassDescriptor()),
      shadow_(device, {View::kShadowMapSize, View::kShadowMapSize}), shadowSampler_(comparingSampler(device)),
      uniforms_(device.buffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, sizeof(FrameUniforms))),
      white_(device.create(device.rhi().newTexture(QRhiTexture::RGBA8, {1, 1}), "a texture")),
      whiteSampler_(device.sampler(QRhiSampler::Nearest, QRhiSampler::Repeat)),
      untextured_(bind(*white_, *whiteSampler_))
{
}

std::unique_ptr<QRhiGraphicsPipeline> Canvas::pipeline(const PipelineDef& def)
{
    const bool depthOnly = def.layer == Layer::Depth;
    QRhiGraphicsPipeline* result = device_.rhi().newGraphicsPipeline();
    result->setShaderStages({{QRhiShaderStage::Vertex, device_.shader("draw/" + def.vertexShader)},
                             {QRhiShaderStage::Fragment, device_.shader("draw/" + def.fragmentShader)}});
    result->setVertexInputLayout(def.inputs);
    result->setShaderResourceBindings((depthOnly ? untextured_.depth : untextured_.color).get());
    result->setRenderPassDescriptor((depthOnly ? shadow_.pass : colorPass_).get());
    result->setSampleCount(depthOnly ? 1 : color_->samples);
    result->setCullMode(def.cull);
    result->setFrontFace(def.mirrored ? QRhiGraphicsPipeline::CW : QRhiGraphicsPipeline::CCW);
    result->setDepthTest(def.depthTest);
    result->setDepthWrite(!def.blended);
    result->setDepthOp(QRhiGraphicsPipeline::LessOrEqual);
    if (def.blended) {
        QRhiGraphicsPipeline::TargetBlend premultiplied;
        premultiplied.enable = true;
        result->setTargetBlends({premultiplied});
    }
    return device_.create(result, "the shaders " + def.vertexShader + " and " + def.fragmentShader);
}

TextureBindings Canvas::bind(QRhiTexture& texture, QRhiSampler& sampler)
{
    using Binding = QRhiShaderResourceBinding;
    const Binding::StageFlags stages = Binding::VertexStage | Binding::FragmentStage;
    // The offset is always zero. Without one, Qt 6.4's OpenGL back end leaves last frame's uniforms in a pipeline that
    // follows another with the same bindings.
    const Binding uniforms = Binding::uniformBufferWithDynamicOffset(0, stages, uniforms_.get(), sizeof(FrameUniforms));
    const Binding shadowMap = Binding::sampledTexture(1, stages, shadow_.texture.get(), shadowSampler_.get());
    const Binding own = Binding::sampledTexture(2, stages, &texture, &sampler);
    TextureBindings result;
    result.depth = device_.bindings({uniforms, own});
    result.color = device_.bindings({uniforms, shadowMap, own});
    return result;
}

void Canvas::streamBytes(std::unique_ptr<QRhiBuffer>& buffer, std::span<const std::byte> bytes,
                         QRhiResourceUpdateBatch& uploads, QRhiBuffer::UsageFlag usage)
{
    if (bytes.empty()) {
        return;
    }
    if (!buffer || static_cast<std::size_t>(buffer->size()) < bytes.size()) {
        buffer = device_.buffer(QRhiBuffer::Dynamic, usage, std::bit_ceil(bytes.size()));
    }
    if (device_.status()) {
        uploads.updateDynamicBuffer(buffer.get(), 0, static_cast<int>(bytes.size()), bytes.data());
    }
}

void Canvas::beginFrame(const RenderFrame& frame, const View& view, float pixelRatio, QRhiResourceUpdateBatch& uploads)
{
    statistics_ = {};
    if (const QSize size(static_cast<int>(view.size.x), static_cast<int>(view.size.y)); size != picture().pixelSize()) {
        color_.reset();
        color_ = std::make_unique<ColorTarget>(device_, size);
    }
    if (!std::exchange(whiteUploaded_, true)) {
        QImage pixel(1, 1, QImage::Format_RGBA8888);
        pixel.fill(Qt::white);
        uploads.uploadTexture(white_.get(), pixel);
    }
    const FrameUniforms uniforms = makeUniforms(frame, view, pixelRatio);
    uploads.updateDynamicBuffer(uniforms_.get(), 0, sizeof uniforms, &uniforms);
    ++statistics_.uniformUploads;
}

void Canvas::beginLayer(QRhiCommandBuffer& commands, const DepthTarget* depth)
{
    commands_ = &commands;
    depth_ = depth;
    commands.beginPass((depth != nullptr ? depth->target : color_->target).get(), Qt::black, {1.0f, 0});
}

void Canvas::draw(const DrawCall& call)
{
    if (call.vertices == 0 || call.instances == 0) {
        return;
    }
    const bool depthOnly = depth_ != nullptr;
    const QSizeF size = (depthOnly ? depth_->texture : color_->texture)->pixelSize();
    const TextureBindings& bindings = call.bindings != nullptr ? *call.bindings : untextured_;
    commands_->setGraphicsPipeline(call.pipeline);
    commands_->setViewport({0.0f, 0.0f, static_cast<float>(size.width()), static_cast<float>(size.height())});
    const QRhiCommandBuffer::DynamicOffset atStart(0, 0);
    commands_->setShaderResources((depthOnly ? bindings.depth : bindings.color).get(), 1, &atStart);
    if (!call.inputs.isEmpty()) {
        commands_->setVertexInput(0, static_cast<int>(call.inputs.size()), call.inputs.data(), call.indices, 0,
                                  QRhiCommandBuffer::IndexUInt32);
    }
    if (call.indices != nullptr) {
        commands_->drawIndexed(call.vertices, call.instances);
    } else {
        commands_->draw(call.vertices, call.instances);
    }
    ++statistics_.drawCalls;
    statistics_.triangles += std::int64_t{call.vertices / 3} * call.instances;
}

void Canvas::draw(const std::vector<DrawCall>& calls)
{
    for (const DrawCall& call : calls) {
        draw(call);
    }
}

void Canvas::endLayer()
{
    std::exchange(commands_, nullptr)->endPass();
}

} // namespace tumble::render
