#pragma once

#include "render/passes/targets.h"
#include "render/passes/view.h"

#include <span>

namespace tumble::render {

/// What a pipeline draws into.
enum class Layer { Depth, Color };

struct PipelineDef {
    std::string vertexShader; // under resources/shaders/draw
    std::string fragmentShader;
    QRhiVertexInputLayout inputs{};
    Layer layer = Layer::Color;
    QRhiGraphicsPipeline::CullMode cull = QRhiGraphicsPipeline::None;
    bool mirrored = false;
    bool blended = false; // and so writes no depth
    bool depthTest = true;
};

/// Every shader has the same three bindings: the frame's uniforms, the shadow map, and one texture of its own.
struct TextureBindings {
    std::unique_ptr<QRhiShaderResourceBindings> depth;
    std::unique_ptr<QRhiShaderResourceBindings> color;
};

struct DrawCall {
    QRhiGraphicsPipeline* pipeline = nullptr;
    const TextureBindings* bindings = nullptr; // null for no texture
    std::uint32_t vertices = 3;
    std::uint32_t instances = 1;
    QVarLengthArray<QRhiCommandBuffer::VertexInput, 2> inputs{};
    QRhiBuffer* indices = nullptr;
};

/// What the passes share: the targets, the frame's uniforms, and the one place where draw calls are issued.
class Canvas {
public:
    explicit Canvas(Device& device);

    Device& device() const { return device_; }
    QRhiTexture& picture() const { return *color_->texture; }
    const DepthTarget& shadowMap() const { return shadow_; }

    std::unique_ptr<QRhiGraphicsPipeline> pipeline(const PipelineDef& def);
    TextureBindings bind(QRhiTexture& texture, QRhiSampler& sampler);

    /// Fills a buffer with this frame's data, replacing it if it is too small.
    template <class T>
    void stream(std::unique_ptr<QRhiBuffer>& buffer, const std::vector<T>& items, QRhiResourceUpdateBatch& uploads,
                QRhiBuffer::UsageFlag usage = QRhiBuffer::VertexBuffer)
    {
        streamBytes(buffer, std::as_bytes(std::span(items)), uploads, usage);
    }

    /// Sizes the picture, uploads the uniforms and starts the statistics afresh.
    void beginFrame(const RenderFrame& frame, const View& view, float pixelRatio, QRhiResourceUpdateBatch& uploads);
    /// Clears a depth target, or with null the picture, and sends draw() there.
    void beginLayer(QRhiCommandBuffer& commands, const DepthTarget* depth);
    void draw(const DrawCall& call);
    void draw(const std::vector<DrawCall>& calls);
    void endLayer();

    const FrameStatistics& statistics() const { return statistics_; }

private:
    void streamBytes(std::unique_ptr<QRhiBuffer>& buffer, std::span<const std::byte> bytes,
                     QRhiResourceUpdateBatch& uploads, QRhiBuffer::UsageFlag usage);

    Device& device_;
    std::unique_ptr<ColorTarget> color_;
    std::unique_ptr<QRhiRenderPassDescriptor> colorPass_; // outlives every resize, as the pipelines do
    DepthTarget shadow_;
    std::unique_ptr<QRhiSampler> shadowSampler_;
    std::unique_ptr<QRhiBuffer> uniforms_;
    std::unique_ptr<QRhiTexture> white_;
    std::unique_ptr<QRhiSampler> whiteSampler_;
    TextureBindings untextured_;
    bool whiteUploaded_ = false;

    QRhiCommandBuffer* commands_ = nullptr;
    const DepthTarget* depth_ = nullptr;
    FrameStatistics statistics_;
};

} // namespace tumble::render
