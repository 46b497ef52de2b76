#pragma once

#include "core/base/triangle_mesh.h"

namespace tumble::editor {

/// The side of a mesh that faces the viewer, pixel by pixel.
class Relief {
public:
    struct Pixel {
        float height = -kInfinity; // toward the viewer
        Vec3 normal{0.0f};         // toward the viewer too; zero where nothing is
        std::uint32_t face = 0;

        bool covered() const { return height > -kInfinity; }
        /// Under a light from the upper left.
        float brightness() const;
    };

    /// `toPixels` has no perspective, and one scale on all axes. A null mesh covers nothing.
    Relief(const TriangleMesh* mesh, const Mat4& toPixels, glm::ivec2 size);

    const Pixel& at(int x, int y) const { return pixels_[static_cast<std::size_t>(y) * size_.x + x]; }

private:
    void add(Vec3 a, Vec3 b, Vec3 c, std::uint32_t face);

    glm::ivec2 size_;
    std::vector<Pixel> pixels_;
};

} // namespace tumble::editor
