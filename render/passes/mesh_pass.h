#pragma once

#include "render/passes/draw_list.h"
#include "render/passes/texture_cache.h"

namespace tumble::render {

/// One call for each batch in each target.
struct MeshCalls {
    std::vector<DrawCall> shadows;
    std::vector<DrawCall> depths;
    std::vector<DrawCall> outlined;
    std::vector<DrawCall> opaque;
    std::vector<DrawCall> glass;
};

/// Uploads each mesh once, and turns batches into draw calls.
class MeshPass {
public:
    MeshPass(Canvas& canvas, const Lighting& lighting, TextureCache& textures)
        : canvas_(canvas), lighting_(lighting), textures_(textures)
    {
    }

    MeshCalls prepare(const DrawList& list, const View& view, Sampled table);

private:
    /// With the batch's mesh and textures, and no instances yet.
    DrawCall litCall(const Batch& batch, Sampled table);
    void add(std::vector<DrawCall>& calls, DrawCall call, const std::vector<Entry>& entries);

    Canvas& canvas_;
    const Lighting& lighting_;
    TextureCache& textures_;
    UploadMap<Mesh, std::array<BufferPtr, 2>> kept_;
    std::map<const Mesh*, std::array<QRhiBuffer*, 2>> streamed_; // in this frame
    std::vector<Entry> entries_;
    bool instancing_ = true;
};

} // namespace tumble::render
