#include "physics/soft/soft_def.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// The curve of a chain between two points, in pieces of equal length.
std::vector<Vec3> catenary(Vec3 from, Vec3 to, std::uint32_t segments, double length, Vec3 down)
{
    const Vec3 up = -normalizeOr(down, {0.0f, -1.0f, 0.0f});
    const double rise = glm::dot(to - from, up);
    const Vec3 level = to - from - static_cast<float>(rise) * up;
    const Vec3 forward = normalizeOr(glm::length(level) > 1e-4 * length ? level : Vec3(0.0f), perpendicular(up));
    // Ends above each other would fold it flat, so it hangs as a loop whose last piece leans back.
    const double span = std::max<double>(glm::length(level), 0.1 * std::sqrt(length * length - rise * rise));
    const double slack = std::sqrt(length * length - rise * rise) / span;
    double low = 1e-6; // bounds on z, where sinh(z) ÷ z is the slack
    double high = 10.0;
    for (int i = 0; i < 60; ++i) {
        const double z = 0.5 * (low + high);
        (std::sinh(z) / z > slack ? high : low) = z;
    }
    const double scale = 0.5 * span / low;
    const double start = std::atanh(rise / length) - low; // the curve is cosh(u), from this u on
    std::vector<Vec3> points(segments + 1);
    for (std::uint32_t i = 0; i <= segments; ++i) {
        const double share = static_cast<double>(i) / segments;
        const double u = std::asinh(std::sinh(start) + share * length / scale);
        const double along = scale * (u - start) - share * (span - glm::length(level));
        points[i] = from + static_cast<float>(along) * forward +
                    static_cast<float>(scale * (std::cosh(u) - std::cosh(start))) * up;
    }
    points.back() = to;
    return points;
}

} // namespace

SoftLayout wovenRectangle(Vec2 size, glm::uvec2 resolution)
{
    SoftLayout layout{.columns = resolution.x};
    for (std::uint32_t z = 0; z < resolution.y; ++z) {
        for (std::uint32_t x = 0; x < resolution.x; ++x) {
            const Vec2 at = size * (Vec2(x, z) / Vec2(resolution - 1u) - 0.5f);
            layout.points.emplace_back(at.x, 0.0f, at.y);
            if (x == 0 || z == 0) {
                continue;
            }
            const std::uint32_t d = z * resolution.x + x;
            const std::uint32_t c = d - 1;
            const std::uint32_t b = d - resolution.x;
            const std::uint32_t a = b - 1;
            // Diagonals alternate, so that folds have no favourite direction.
            const bool even = (x + z) % 2 == 0;
            layout.triangles.push_back({a, c, even ? d : b});
            layout.triangles.push_back({even ? a : c, d, b});
        }
    }
    return layout;
}

SoftLayout laidRope(const std::vector<Vec3>& path, std::uint32_t segments, float length, Vec3 down)
{
    std::vector<double> reached{0.0};
    for (std::size_t i = 1; i < path.size(); ++i) {
        reached.push_back(reached.back() + glm::distance(path[i - 1], path[i]));
    }
    if (path.size() == 2 && length > reached.back() * (1.0 + 1e-5)) {
        return {catenary(path.front(), path.back(), segments, length, down)};
    }
    SoftLayout layout;
    for (std::size_t i = 0, leg = 1; i < segments; ++i) {
        const double wanted = reached.back() * static_cast<double>(i) / segments;
        while (leg + 1 < path.size() && reached[leg] <= wanted) {
            ++leg;
        }
        const double share = (wanted - reached[leg - 1]) / std::max(reached[leg] - reached[leg - 1], 1e-30);
        layout.points.push_back(glm::mix(path[leg - 1], path[leg], static_cast<float>(share)));
    }
    layout.points.push_back(path.back());
    return layout;
}

} // namespace tumble::physics
