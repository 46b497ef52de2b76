#pragma once

#include "render/passes/view.h"

namespace tumble::render {

/// One instance as the vertex shader reads it.
struct InstanceData {
    std::array<Vec4, 3> rows; // of the transform
    glm::u8vec4 color;
    glm::u8vec4 flags; // textured, shows spin, selected
};

/// Instances that one draw call can take. Those in view come first, then those that only cast a shadow into it.
struct Batch {
    MeshPtr mesh;
    TexturePtr texture;
    bool mirrored = false;
    bool outlined = false;
    std::uint32_t first = 0;
    std::uint32_t visible = 0;
    std::uint32_t count = 0;
};

/// A frame's instances, culled and grouped.
struct DrawList {
    std::vector<Batch> batches;
    std::vector<InstanceData> instances;
    int visible = 0;
    int culled = 0;
    Aabb outlined; // around the selected and hovered instances that are in view
};

/// A world-space box for each instance, empty where there is nothing to draw, and then one for the particles.
std::vector<Aabb> worldBoxes(const RenderFrame& frame);

DrawList makeDrawList(std::span<const Instance> instances, std::span<const Aabb> boxes, const View& view);

glm::u8vec4 packColor(Vec4 color);

} // namespace tumble::render
