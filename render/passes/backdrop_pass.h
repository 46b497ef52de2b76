#pragma once

#include "render/passes/texture_cache.h"

namespace tumble::render {

/// The sine of the angle under which an orthographic picture shows a plane as a line.
inline constexpr float kEdgeOn = 1e-4f;

/// What reaches the horizon: ground planes, the sky and the grid. Each is one triangle over the whole picture.
struct BackdropCalls {
    std::vector<DrawCall> depths;
    std::vector<DrawCall> colors; // for after everything opaque, so that hidden pixels are not shaded
};

BackdropCalls prepareBackdrop(Canvas& canvas, const RenderFrame& frame, const Lighting& lighting,
                              TextureCache& textures);

} // namespace tumble::render
