#pragma once

#include "render/passes/draw_list.h"
#include "render/passes/texture_cache.h"

namespace tumble::render {

/// Instances of meshes: one draw call per batch in each target.
class MeshPass {
public:
    explicit MeshPass(Canvas& canvas);

    void prepare(const DrawList& list, TextureCache& textures, QRhiResourceUpdateBatch& uploads);
    void drawShadows() { canvas_.draw(shadowCalls_); }
    void drawOutlined() { canvas_.draw(outlinedCalls_); }
    void draw() { canvas_.draw(colorCalls_); }

private:
    struct Uploaded {
        std::unique_ptr<QRhiBuffer> vertices;
        std::unique_ptr<QRhiBuffer> indices;
    };

    struct Streamed {
        Uploaded buffers;
        std::weak_ptr<const Mesh> mesh; // that they hold
    };

    Uploaded upload(const Mesh& mesh, QRhiResourceUpdateBatch& uploads);
    const Uploaded& stream(const MeshPtr& mesh, std::size_t slot, QRhiResourceUpdateBatch& uploads);

    Canvas& canvas_;
    std::unique_ptr<QRhiGraphicsPipeline> maskPipeline_;
    // By two-sidedness and mirroring.
    std::array<std::unique_ptr<QRhiGraphicsPipeline>, 4> shadowPipelines_;
    std::array<std::unique_ptr<QRhiGraphicsPipeline>, 4> pipelines_;
    UploadMap<Mesh, Uploaded> meshes_;
    std::vector<Streamed> streamed_; // for fleeting meshes, in the order in which they are drawn
    std::unique_ptr<QRhiBuffer> instances_;
    std::vector<DrawCall> colorCalls_;
    std::vector<DrawCall> shadowCalls_;
    std::vector<DrawCall> outlinedCalls_;
};

} // namespace tumble::render
