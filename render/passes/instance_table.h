#pragma once

#include "render/passes/canvas.h"
#include "render/passes/view.h"

namespace tumble::render {

/// One instance as instance.glsl reads it.
struct InstanceData {
    std::array<Vec4, 3> rows; // of the transform
    Vec4 look;                // three bytes in each: colour; metalness, roughness, opacity; glow; flags, cutoff, bumps
};

/// The transforms and looks of a frame's instances, in a texture that is sent only what changed since the last frame.
/// Draw calls name instances by their place in the frame, so culling and sorting never move this data.
class InstanceTable {
public:
    void update(const RenderFrame& frame);
    /// One for each instance, and then one for the particles.
    const std::vector<Sphere>& spheres() const { return spheres_; }
    int moved() const { return moved_; }

    Sampled upload(Canvas& canvas);

private:
    static constexpr int kRowLength = 256;

    std::vector<InstanceData> data_;
    std::vector<Sphere> spheres_;
    std::vector<glm::ivec2> stale_; // of each row: the first and last that the texture lacks
    int moved_ = 0;
    ImagePtr texture_;
};

glm::u8vec4 packColor(Vec4 color);

} // namespace tumble::render
