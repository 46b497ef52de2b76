#include "core/assets/mesh_health.h"

#include "core/assets/triangle_tree.h"

#include <algorithm>

namespace tumble::assets {
namespace {

constexpr std::uint32_t kNoFace = 0xFFFFFFFF;

struct Link {
    std::uint32_t face = kNoFace;
    bool disagrees = false; // both faces run along the shared edge the same way
    bool open = false;
};

using Links = std::vector<std::array<Link, 3>>;

struct Part {
    std::vector<std::uint32_t> faces;
    Aabb bounds;
    double volume = 0.0;
    bool closed = true;
};

/// Edges with more than two faces link nothing: they are where separate solids touch.
Links linkFaces(const TriangleMesh& mesh, MeshHealth& health)
{
    std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
    edges.reserve(3 * mesh.triangles.size());
    for (const TriangleMesh::Triangle& triangle : mesh.triangles) {
        for (int side = 0; side < 3; ++side) {
            const auto [low, high] = std::minmax(triangle[side], triangle[(side + 1) % 3]);
            edges.emplace_back(std::uint64_t{low} << 32 | high, static_cast<std::uint32_t>(edges.size()));
        }
    }
    std::sort(edges.begin(), edges.end());

    Links links(mesh.triangles.size());
    for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
        while (end < edges.size() && edges[end].first == edges[first].first) {
            ++end;
        }
        const std::uint32_t a = edges[first].second;
        const std::uint32_t b = edges[end - 1].second;
        if (end - first == 2) {
            const bool disagrees = mesh.triangles[a / 3][a % 3] == mesh.triangles[b / 3][b % 3];
            links[a / 3][a % 3] = {b / 3, disagrees, false};
            links[b / 3][b % 3] = {a / 3, disagrees, false};
            continue;
        }
        health.openEdges += static_cast<int>((end - first) % 2);
        for (std::size_t i = first; i < end; ++i) {
            links[edges[i].second / 3][edges[i].second % 3].open = true;
        }
    }
    return links;
}

void turn(Part& part, std::vector<bool>& flipped)
{
    for (const std::uint32_t face : part.faces) {
        flipped[face].flip();
    }
    part.volume = -part.volume;
}

Corners orientedCorners(const TriangleMesh& mesh, std::uint32_t face, const std::vector<bool>& flipped)
{
    Corners corners = cornersOf(mesh, face);
    if (flipped[face]) {
        std::swap(corners[1], corners[2]);
    }
    return corners;
}

/// Makes the faces connected to the seed agree with the larger share of their area.
Part growPart(const TriangleMesh& mesh, const Links& links, std::uint32_t seed, std::vector<bool>& seen,
              std::vector<bool>& flipped)
{
    Part part;
    part.faces.push_back(seed);
    seen[seed] = true;
    const glm::dvec3 apex = mesh.vertices[mesh.triangles[seed][0]];
    double areaKept = 0.0;
    for (std::size_t next = 0; next < part.faces.size(); ++next) {
        const std::uint32_t face = part.faces[next];
        for (const Link& link : links[face]) {
            part.closed = part.closed && !link.open;
            if (link.face != kNoFace && !seen[link.face]) {
                seen[link.face] = true;
                flipped[link.face] = flipped[face] != link.disagrees;
                part.faces.push_back(link.face);
            }
        }
        const Corners corners = orientedCorners(mesh, face, flipped);
        const Vec3 area = areaVector(corners);
        areaKept += flipped[face] ? -glm::length(area) : glm::length(area);
        part.volume += glm::dot(glm::dvec3(corners[0]) - apex, glm::dvec3(area)) / 3.0;
        for (const Vec3& corner : corners) {
            part.bounds.add(corner);
        }
    }
    if (areaKept < 0.0) {
        turn(part, flipped);
    }
    return part;
}

bool encloses(const TriangleMesh& mesh, const Part& outer, const Part& inner, const std::vector<bool>& flipped)
{
    if (outer.volume <= 0.0 || !outer.bounds.contains(inner.bounds)) {
        return false;
    }
    const Vec3 point = mesh.vertices[mesh.triangles[inner.faces[0]][0]];
    double winding = 0.0;
    for (const std::uint32_t face : outer.faces) {
        winding += windingOf(orientedCorners(mesh, face, flipped), point);
    }
    return winding > 0.5;
}

void turnOutward(const TriangleMesh& mesh, std::vector<Part>& parts, std::vector<bool>& flipped)
{
    double volume = 0.0;
    for (const Part& part : parts) {
        volume += part.closed ? part.volume : 0.0;
    }
    for (Part& part : parts) {
        if (part.closed && volume < 0.0) {
            turn(part, flipped);
        }
    }
    for (Part& part : parts) {
        const auto around = [&](const Part& outer) { return encloses(mesh, outer, part, flipped); };
        if (part.closed && part.volume < 0.0 && std::none_of(parts.begin(), parts.end(), around)) {
            turn(part, flipped);
        }
    }
}

} // namespace

std::vector<std::string> MeshHealth::warnings() const
{
    std::vector<std::string> faults;
    if (openEdges > 0) {
        faults.push_back("the mesh is not watertight: it has " + std::to_string(openEdges) + " open edges");
    }
    if (flippedFaces > 0) {
        faults.push_back(std::to_string(flippedFaces) + " flipped faces were turned outward");
    }
    return faults;
}

Orientation orientFaces(TriangleMesh& mesh)
{
    Orientation result{{}, std::vector<bool>(mesh.triangles.size())};
    const Links links = linkFaces(mesh, result.health);
    std::vector<bool> seen(mesh.triangles.size());
    std::vector<Part> parts;
    for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        if (!seen[face]) {
            parts.push_back(growPart(mesh, links, face, seen, result.flipped));
        }
    }
    turnOutward(mesh, parts, result.flipped);
    result.health.parts = static_cast<int>(parts.size());
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        if (result.flipped[face]) {
            std::swap(mesh.triangles[face][1], mesh.triangles[face][2]);
            ++result.health.flippedFaces;
        }
    }
    return result;
}

} // namespace tumble::assets
