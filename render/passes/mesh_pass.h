#pragma once

#include "render/passes/draw_list.h"
#include "render/passes/texture_cache.h"

namespace tumble::render {

/// Instances of meshes: one draw call per batch and layer.
class MeshPass {
public:
    explicit MeshPass(Canvas& canvas);

    void prepare(const DrawList& list, TextureCache& textures, QRhiResourceUpdateBatch& uploads);
    void draw(Layer layer);

private:
    struct Uploaded {
        std::unique_ptr<QRhiBuffer> vertices;
        std::unique_ptr<QRhiBuffer> indices;
    };

    Uploaded upload(const Mesh& mesh, QRhiResourceUpdateBatch& uploads);

    Canvas& canvas_;
    std::unique_ptr<QRhiGraphicsPipeline> shadowPipeline_;
    std::array<std::unique_ptr<QRhiGraphicsPipeline>, 4> pipelines_; // by two-sidedness and mirroring
    UploadMap<Mesh, Uploaded> meshes_;
    std::unique_ptr<QRhiBuffer> instances_;
    std::vector<DrawCall> colorCalls_;
    std::vector<DrawCall> shadowCalls_;
};

} // namespace tumble::render
