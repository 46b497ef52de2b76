#pragma once

#include "render/passes/lighting.h"
#include "render/passes/upload_map.h"

namespace tumble::render {

/// Decodes and uploads each texture once, with its mipmaps.
class TextureCache {
public:
    explicit TextureCache(Canvas& canvas) : canvas_(canvas) {}

    /// Gives a lit call a surface's pictures, and the shader that reads them.
    void dress(DrawCall& call, const TexturePtr& picture, const MapsPtr& maps);
    void dropUnused() { uploaded_.dropUnused(); }
    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

private:
    Sampled find(const TexturePtr& texture);
    ImagePtr upload(const Texture& texture);

    Canvas& canvas_;
    UploadMap<Texture, ImagePtr> uploaded_;
    std::vector<std::string> warnings_;
};

} // namespace tumble::render
