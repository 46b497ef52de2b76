#include "tests/assets/exact_field.h"

#include <algorithm>

namespace tumble::test {
namespace {

using Point = glm::dvec3; // in voxels, from the first one

struct Face {
    std::array<Point, 3> corners;
    Point center;
    double radius;
};

double distanceTo(const Face& face, Point point)
{
    const auto& [a, b, c] = face.corners;
    const Point normal = glm::cross(b - a, c - a);
    bool over = true;
    double toEdge = kInfinity;
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
        const Point edge = to - from;
        const double along = glm::dot(point - from, edge) / std::max(glm::dot(edge, edge), 1e-100);
        toEdge = std::min(toEdge, glm::distance(point, from + std::clamp(along, 0.0, 1.0) * edge));
        over = over && glm::dot(glm::cross(edge, point - from), normal) > 0.0;
    }
    return over ? std::abs(glm::dot(point - a, glm::normalize(normal))) : toEdge;
}

/// Halves a block of voxels, leaving out the faces that are too far to be nearest to any of them.
void measure(DistanceField& field, glm::ivec3 low, glm::ivec3 size, const std::vector<const Face*>& faces)
{
    const Point middle = Point(low) + 0.5 * Point(size - 1);
    double nearest = kInfinity;
    for (const Face* face : faces) {
        nearest = std::min(nearest, glm::distance(middle, face->center));
    }
    std::vector<const Face*> near;
    const double reach = nearest + glm::length(Point(size - 1));
    std::copy_if(faces.begin(), faces.end(), std::back_inserter(near),
                 [&](const Face* face) { return glm::distance(middle, face->center) - face->radius <= reach; });
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    if (size[axis] == 1) {
        for (const Face* face : near) {
            nearest = std::min(nearest, distanceTo(*face, middle));
        }
        field.values[field.index(low.x, low.y, low.z)] = static_cast<float>(nearest * field.voxel);
        return;
    }
    glm::ivec3 half(0);
    half[axis] = size[axis] / 2;
    measure(field, low + half, size - half, near);
    size[axis] = half[axis];
    measure(field, low, size, near);
}

/// Adds the face to the winding numbers of the voxels beyond it along X.
void castShadow(const Face& face, const DistanceField& grid, std::vector<int>& windings)
{
    const auto& [a, b, c] = face.corners;
    const glm::ivec3 low = glm::max(glm::ivec3(glm::min(a, glm::min(b, c))), 0);
    const glm::ivec3 high = glm::min(glm::ivec3(glm::max(a, glm::max(b, c))), grid.size - 1);
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            const Point ray(0.0, y + 1.23e-7, z + 3.79e-7); // off the edges of a mesh that follows the grid
            const Point weights(glm::cross(b - ray, c - ray).x, glm::cross(c - ray, a - ray).x,
                                glm::cross(a - ray, b - ray).x);
            const bool enters = largestOf(weights) < 0.0;
            if (enters || smallestOf(weights) > 0.0) {
                const double hit = glm::dot(weights, Point(a.x, b.x, c.x)) / (weights.x + weights.y + weights.z);
                for (int x = std::max(static_cast<int>(std::ceil(hit)), 0); x < grid.size.x; ++x) {
                    windings[grid.index(x, y, z)] += enters ? 1 : -1;
                }
            }
        }
    }
}

} // namespace

std::vector<float> exactDistances(const TriangleMesh& mesh, const DistanceField& grid)
{
    DistanceField field{grid.size, grid.origin, grid.voxel, std::vector<float>(grid.index(0, 0, grid.size.z))};
    const auto place = [&](std::uint32_t vertex) {
        return (Point(mesh.vertices[vertex]) - Point(grid.origin)) / static_cast<double>(grid.voxel);
    };
    std::vector<Face> faces;
    std::vector<const Face*> all;
    faces.reserve(mesh.triangles.size());
    std::vector<int> windings(field.values.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        Face face{{place(a), place(b), place(c)}, (place(a) + place(b) + place(c)) / 3.0, 0.0};
        for (const Point& corner : face.corners) {
            face.radius = std::max(face.radius, glm::distance(corner, face.center));
        }
        castShadow(face, grid, windings);
        all.push_back(&faces.emplace_back(face));
    }
    measure(field, glm::ivec3(0), grid.size, all);
    for (std::size_t i = 0; i < windings.size(); ++i) {
        field.values[i] *= windings[i] != 0 ? -1.0f : 1.0f;
    }
    return std::move(field.values);
}

} // namespace tumble::test
