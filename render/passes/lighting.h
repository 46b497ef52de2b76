#pragma once

#include "render/passes/canvas.h"
#include "render/passes/view.h"

namespace tumble::render {

/// The bits of VARIANT in the shaders that light a surface, as variant.glsl has them.
enum LitVariant : std::uint8_t { kFine = 1, kLamps = 2, kOverlaid = 4, kTextured = 8, kMapped = 16 };

/// What lit surfaces read: the sky's image, the shadow map and ambient occlusion.
class Lighting {
public:
    explicit Lighting(Canvas& canvas) : canvas_(canvas) {}

    void prepare(const RenderFrame& frame, const View& view);
    /// The cascades lie side by side in it.
    const Target& shadowMap() const { return *shadowMap_; }
    /// From the depths of what is opaque.
    void drawOcclusion(Sampled depths);

    /// A call with these textures and bits, to which a pass adds its own.
    DrawCall call(const Style& style) const;

private:
    Canvas& canvas_;
    ImagePtr sky_;
    const Target* shadowMap_ = nullptr;
    const Target* occlusion_ = nullptr;
    int variant_ = 0;
};

/// The size of the targets of ambient occlusion and fluid.
QSize coarseSize(const View& view);

} // namespace tumble::render
