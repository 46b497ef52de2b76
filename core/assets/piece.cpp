#include "core/assets/piece.h"

#include <algorithm>

namespace tumble::assets {
namespace {

constexpr float kOnPlane = 2e-5f; // in a solid that is 1 across
constexpr std::uint32_t kUnused = ~0U;

/// The same bits whichever face of the edge asks.
Vec3 crossing(Vec3 under, float depth, Vec3 over, float height)
{
    return under + (over - under) * (depth / (depth - height));
}

TriangleMesh facesBelow(const TriangleMesh& mesh, const Plane& plane)
{
    std::vector<float> heights(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, heights.begin(), [&plane](Vec3 vertex) {
        const float height = plane.heightOf(vertex);
        return std::abs(height) < kOnPlane ? 0.0f : height;
    });
    TriangleMesh kept;
    kept.vertices.reserve(mesh.vertices.size());
    kept.triangles.reserve(mesh.triangles.size());
    std::vector<std::uint32_t> keptAs(mesh.vertices.size(), kUnused);
    const auto add = [&kept](Vec3 point) {
        kept.vertices.push_back(point);
        return static_cast<std::uint32_t>(kept.vertices.size() - 1);
    };
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        const TriangleMesh::Triangle& triangle = mesh.triangles[face];
        const auto [lowest, highest] = std::minmax({heights[triangle[0]], heights[triangle[1]], heights[triangle[2]]});
        // A face in the plane goes with the solid behind it.
        if (lowest >= 0.0f && (highest > 0.0f || glm::dot(areaVector(cornersOf(mesh, face)), plane.normal) <= 0.0f)) {
            continue;
        }
        std::array<std::uint32_t, 4> ring{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = triangle[i];
            const std::uint32_t to = triangle[(i + 1) % 3];
            if (heights[from] <= 0.0f) {
                keptAs[from] = keptAs[from] == kUnused ? add(mesh.vertices[from]) : keptAs[from];
                ring[count++] = keptAs[from];
            }
            if (heights[from] * heights[to] < 0.0f) {
                const auto [under, over] = heights[from] < 0.0f ? std::pair(from, to) : std::pair(to, from);
                ring[count++] = add(crossing(mesh.vertices[under], heights[under], mesh.vertices[over], heights[over]));
            }
        }
        for (std::size_t i = 2; i < count; ++i) {
            kept.triangles.push_back({ring[0], ring[i - 1], ring[i]});
        }
    }
    return kept;
}

/// Of a cell that the plane passes through.
Cell cellBelow(const Cell& cell, const Plane& plane, const Solid& solid)
{
    Cell kept{{}, static_cast<std::uint16_t>(cell.walls + 1)};
    Vec3 sum(0.0f);
    for (const Cell::Corner& under : cell.corners) {
        const float depth = plane.heightOf(under.point);
        if (depth >= 0.0f) {
            continue;
        }
        kept.corners.push_back(under);
        sum += under.point;
        for (const Cell::Corner& over : cell.corners) {
            const float height = plane.heightOf(over.point);
            std::array<std::uint16_t, 3> walls{};
            if (height >= 0.0f &&
                std::ranges::set_intersection(under.walls, over.walls, walls.begin()).out == walls.begin() + 2) {
                walls[2] = cell.walls;
                kept.corners.push_back({crossing(under.point, depth, over.point, height), walls});
                sum += kept.corners.back().point;
            }
        }
    }
    const Vec3 middle = sum / static_cast<float>(kept.corners.size());
    for (Cell::Corner& corner : kept.corners) {
        // A cut often runs along a face, so a corner is tested a little way into its cell.
        if (plane.heightOf(corner.point) > -kOnPlane || corner.walls[2] == cell.walls) {
            corner.inSolid = solid.contains(glm::mix(corner.point, middle, 0.005f));
        }
    }
    return kept;
}

} // namespace

Piece Piece::wholeOf(const Solid& solid)
{
    const Aabb box = solid.mesh().bounds().expanded(0.01f);
    Cell cell{{}, 6};
    for (int bits = 0; bits < 8; ++bits) {
        const glm::u16vec3 high(bits & 1, (bits >> 1) & 1, bits >> 2);
        const glm::u16vec3 walls = high + glm::u16vec3(0, 2, 4);
        cell.corners.push_back({glm::mix(box.min, box.max, Vec3(high)), {walls.x, walls.y, walls.z}});
    }
    return {solid.mesh(), {cell}};
}

std::vector<Vec3> Piece::points() const
{
    std::vector<Vec3> points = faces.vertices;
    for (const Cell& cell : cells) {
        for (const Cell::Corner& corner : cell.corners) {
            if (corner.inSolid) {
                points.push_back(corner.point);
            }
        }
    }
    return points;
}

Piece Piece::below(const Plane& plane, const Solid& solid) const
{
    Piece kept{facesBelow(faces, plane), {}};
    for (const Cell& cell : cells) {
        const auto reaches = [&](float side) {
            return std::ranges::any_of(cell.corners, [&](const Cell::Corner& corner) {
                return side * plane.heightOf(corner.point) > kOnPlane;
            });
        };
        if (reaches(-1.0f)) {
            kept.cells.push_back(reaches(1.0f) ? cellBelow(cell, plane, solid) : cell);
        }
    }
    return kept;
}

Piece Piece::joinedWith(const Piece& other) const
{
    Piece both = *this;
    const auto first = static_cast<std::uint32_t>(faces.vertices.size());
    both.faces.vertices.insert(both.faces.vertices.end(), other.faces.vertices.begin(), other.faces.vertices.end());
    for (const auto& [a, b, c] : other.faces.triangles) {
        both.faces.triangles.push_back({first + a, first + b, first + c});
    }
    both.cells.insert(both.cells.end(), other.cells.begin(), other.cells.end());
    return both;
}

} // namespace tumble::assets
