#pragma once

#include "render/passes/texture_cache.h"

namespace tumble::render {

/// What reaches the horizon: ground planes, the sky and the grid. Each is one triangle over the whole picture.
struct BackdropCalls {
    std::vector<DrawCall> depths;
    std::vector<DrawCall> colors; // for after everything opaque, so that hidden pixels are not shaded
};

BackdropCalls prepareBackdrop(Canvas& canvas, const RenderFrame& frame, const Lighting& lighting,
                              TextureCache& textures);

} // namespace tumble::render
