#include "physics/shapes/polytope.h"

#include <libqhull_r/qhull_ra.h>

#include <algorithm>
#include <map>

namespace tumble::physics {
namespace {

/// Adds a face from corners in either winding.
void addFace(Polytope& polytope, Vec3 normal, std::vector<std::uint32_t> corners)
{
    const Vec3 start = polytope.vertices[corners[0]];
    Vec3 area(0.0f);
    float offset = glm::dot(normal, start);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec3 corner = polytope.vertices[corners[i]];
        area += glm::cross(polytope.vertices[corners[i - 1]] - start, corner - start);
        offset = std::max(offset, glm::dot(normal, corner));
    }
    if (glm::dot(area, normal) < 0.0f) {
        std::reverse(corners.begin(), corners.end());
    }
    polytope.faces.push_back({normal, offset, static_cast<std::uint32_t>(polytope.corners.size()),
                              static_cast<std::uint32_t>(corners.size())});
    polytope.corners.insert(polytope.corners.end(), corners.begin(), corners.end());
}

void findEdges(Polytope& polytope)
{
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> faceOfSide;
    for (std::uint32_t f = 0; f < polytope.faces.size(); ++f) {
        const Polytope::Face& face = polytope.faces[f];
        for (std::uint32_t i = 0; i < face.count; ++i) {
            const std::uint32_t from = polytope.corners[face.first + i];
            const std::uint32_t to = polytope.corners[face.first + (i + 1) % face.count];
            faceOfSide[{from, to}] = f;
            if (const auto twin = faceOfSide.find({to, from}); twin != faceOfSide.end()) {
                polytope.edges.push_back({from, to, f, twin->second});
            }
        }
    }
}

void packInFours(Polytope& polytope)
{
    polytope.planes.resize((polytope.faces.size() + 3) / 4);
    for (std::size_t i = 0; i < 4 * polytope.planes.size(); ++i) {
        const Polytope::Face& face = polytope.faces[std::min(i, polytope.faces.size() - 1)];
        polytope.planes[i / 4].normal.set(i % 4, face.normal);
        polytope.planes[i / 4].offset[i % 4] = face.offset;
    }
    polytope.points.resize((polytope.vertices.size() + 3) / 4);
    for (std::size_t i = 0; i < polytope.vertices.size(); ++i) {
        polytope.points[i / 4].set(i % 4, polytope.vertices[i]);
        polytope.middle += polytope.vertices[i] / static_cast<float>(polytope.vertices.size());
    }
}

/// Whether the points fill a volume: each round removes the direction in which they spread most.
bool spanThreeDimensions(std::span<const Vec3> points)
{
    std::vector<Vec3> spokes(points.begin(), points.end());
    std::for_each(spokes.begin(), spokes.end(), [&](Vec3& spoke) { spoke -= points[0]; });
    float widest = 0.0f;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Vec3 longest = *std::max_element(spokes.begin(), spokes.end(),
                                               [](Vec3 a, Vec3 b) { return lengthSquared(a) < lengthSquared(b); });
        const float length = glm::length(longest);
        widest = std::max(widest, length);
        if (!(length > 1e-4f * widest)) {
            return false;
        }
        const Vec3 axis = longest / length;
        std::for_each(spokes.begin(), spokes.end(), [&](Vec3& spoke) { spoke -= axis * glm::dot(axis, spoke); });
    }
    return true;
}

Polytope readFacets(qhT* qh, std::span<const Vec3> points)
{
    Polytope polytope;
    std::map<int, std::uint32_t> vertexOfPoint;
    for (facetT* facet = qh->facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
        setT* ring = qh_facet3vertex(qh, facet);
        std::vector<std::uint32_t> corners;
        for (int i = 0; i < qh_setsize(qh, ring); ++i) {
            const int point = qh_pointid(qh, SETelemt_(ring, i, vertexT)->point);
            const auto [entry, added] = vertexOfPoint.emplace(point, polytope.vertices.size());
            if (added) {
                polytope.vertices.push_back(points[point]);
            }
            corners.push_back(entry->second);
        }
        qh_settempfree(qh, &ring);
        addFace(polytope, Vec3(facet->normal[0], facet->normal[1], facet->normal[2]), std::move(corners));
    }
    findEdges(polytope);
    packInFours(polytope);
    return polytope;
}

} // namespace

Vec3 Polytope::support(Vec3 direction) const
{
    return vertices[indexOfGreatest(points.size(), [&](std::size_t block) { return points[block].dot(direction); })];
}

TriangleMesh Polytope::surface() const
{
    TriangleMesh mesh{vertices, {}};
    for (const Face& face : faces) {
        for (std::uint32_t i = face.first + 2; i < face.first + face.count; ++i) {
            mesh.triangles.push_back({corners[face.first], corners[i - 1], corners[i]});
        }
    }
    return mesh;
}

Polytope boxPolytope(Vec3 half)
{
    Polytope box;
    for (int bits = 0; bits < 8; ++bits) {
        box.vertices.push_back(half * (2.0f * Vec3(bits & 1, (bits >> 1) & 1, bits >> 2) - 1.0f));
    }
    for (int axis = 0; axis < 3; ++axis) {
        const std::uint32_t u = 1U << (axis + 1) % 3;
        const std::uint32_t v = 1U << (axis + 2) % 3;
        for (const std::uint32_t base : {0U, 1U << axis}) {
            Vec3 normal(0.0f);
            normal[axis] = base == 0 ? -1.0f : 1.0f;
            addFace(box, normal, {base, base | u, base | u | v, base | v});
        }
    }
    findEdges(box);
    packInFours(box);
    return box;
}

Result<Polytope> convexHull(std::span<const Vec3> points)
{
    if (!std::all_of(points.begin(), points.end(), isFinite)) {
        return Error{"a point of the hull is not a finite number"};
    }
    if (points.size() < 4 || !spanThreeDimensions(points)) {
        return Error{"the hull has no volume: it needs four points that do not lie in one plane"};
    }
    Aabb box;
    std::for_each(points.begin(), points.end(), [&box](Vec3 point) { box.add(point); });
    const double scale = 1.0 / glm::length(box.size());
    std::vector<coordT> coordinates;
    for (const Vec3& point : points) {
        const glm::dvec3 scaled = (glm::dvec3(point) - glm::dvec3(box.center())) * scale;
        coordinates.insert(coordinates.end(), {scaled.x, scaled.y, scaled.z});
    }

    // C- merges the facets that only rounding keeps apart, so that a flat side is one face. Pp silences its remarks.
    std::string options = "qhull C-1e-6 Pp Q12";
    qhT qh;
    qh_zero(&qh, stderr);
    const int failure = qh_new_qhull(&qh, 3, static_cast<int>(points.size()), coordinates.data(), False, options.data(),
                                     nullptr, stderr);
    Result<Polytope> hull = failure == 0 ? Result(readFacets(&qh, points)) : Error{"the hull is too thin to compute"};
    int pieces = 0;
    int bytes = 0;
    qh_freeqhull(&qh, False);
    qh_memfreeshort(&qh, &pieces, &bytes);
    return hull;
}

} // namespace tumble::physics
