#pragma once

#include "render/passes/canvas.h"
#include "render/passes/upload_map.h"

namespace tumble::render {

/// Decodes and uploads each texture once.
class TextureCache {
public:
    explicit TextureCache(Canvas& canvas);

    /// Null for no texture. Valid while the texture lives.
    const TextureBindings* find(const TexturePtr& texture, QRhiResourceUpdateBatch& uploads);
    void dropUnused() { uploaded_.dropUnused(); }
    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

private:
    struct Uploaded {
        std::unique_ptr<QRhiTexture> texture;
        TextureBindings bindings;
    };

    Uploaded upload(const Texture& texture, QRhiResourceUpdateBatch& uploads);

    Canvas& canvas_;
    std::unique_ptr<QRhiSampler> sampler_;
    UploadMap<Texture, Uploaded> uploaded_;
    std::vector<std::string> warnings_;
};

} // namespace tumble::render
