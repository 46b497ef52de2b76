#pragma once

#include "core/base/math.h"

#include <cstddef>
#include <vector>

namespace tumble {

/// Signed distances in metres, negative inside, on a grid of cubic voxels in a mesh's own frame.
struct DistanceField {
    glm::ivec3 size{0};
    Vec3 origin{0.0f};         // the first voxel's centre
    float voxel = 0.0f;        // m
    std::vector<float> values; // x runs fastest, then y

    std::size_t index(int x, int y, int z) const { return (static_cast<std::size_t>(z) * size.y + y) * size.x + x; }
    float at(int x, int y, int z) const { return values[index(x, y, z)]; }
};

} // namespace tumble
