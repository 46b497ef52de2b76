#include "editor/dialogs/relief.h"

namespace tumble::editor {

float Relief::Pixel::brightness() const
{
    return 0.25f + 0.2f * normal.z + 0.55f * std::max(glm::dot(normal, Vec3(-0.45f, -0.6f, 0.66f)), 0.0f);
}

Relief::Relief(const TriangleMesh* mesh, const Mat4& toPixels, glm::ivec2 size)
    : size_(size), pixels_(static_cast<std::size_t>(size.x) * size.y)
{
    if (!mesh) {
        return;
    }
    std::vector<Vec3> points;
    points.reserve(mesh->vertices.size());
    for (const Vec3& vertex : mesh->vertices) {
        points.emplace_back(toPixels * Vec4(vertex, 1.0f));
    }
    std::uint32_t face = 0;
    for (const auto& [a, b, c] : mesh->triangles) {
        add(points[a], points[b], points[c], face++);
    }
}

void Relief::add(Vec3 a, Vec3 b, Vec3 c, std::uint32_t face)
{
    const Vec2 low = glm::max(glm::ceil(Vec2(glm::min(a, glm::min(b, c)))), 0.0f);
    const Vec2 high = glm::min(glm::floor(Vec2(glm::max(a, glm::max(b, c)))), Vec2(size_ - 1));
    const Vec3 area = glm::cross(b - a, c - a);
    if (low.x > high.x || low.y > high.y || std::abs(area.z) < 1e-12f) {
        return;
    }
    const Vec3 normal = glm::normalize(area / area.z);
    for (int y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
        for (int x = static_cast<int>(low.x); x <= static_cast<int>(high.x); ++x) {
            const Vec3 at(x, y, 0.0f);
            const Vec3 weights =
                Vec3(glm::cross(b - at, c - at).z, glm::cross(c - at, a - at).z, glm::cross(a - at, b - at).z) / area.z;
            const float height = glm::dot(weights, Vec3(a.z, b.z, c.z));
            Pixel& pixel = pixels_[static_cast<std::size_t>(y) * size_.x + x];
            if (weights.x >= 0.0f && weights.y >= 0.0f && weights.z >= 0.0f && height > pixel.height) {
                pixel = {height, normal, face};
            }
        }
    }
}

} // namespace tumble::editor
