#include "render/frame/soft_mesh.h"

#include <algorithm>

namespace tumble::render {
namespace {

constexpr std::uint32_t kSides = 8;
constexpr std::size_t kMostRings = 2000; // a rope of more points than this is smooth as it is
const Vec3 kUp(0.0f, 1.0f, 0.0f);

struct Knot {
    Vec3 position;
    float u;
};

/// A Catmull-Rom curve through the knots, in so many pieces between each two.
std::vector<Knot> smoothed(const std::vector<Knot>& knots, std::size_t pieces)
{
    std::vector<Knot> curve;
    const std::size_t last = knots.size() - 1;
    for (std::size_t i = 0; i < last; ++i) {
        const Vec3 from = knots[i].position;
        const Vec3 chord = knots[i + 1].position - from;
        const Vec3 leaving = i > 0 ? 0.5f * (knots[i + 1].position - knots[i - 1].position) : chord;
        const Vec3 arriving = i + 1 < last ? 0.5f * (knots[i + 2].position - from) : chord;
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            const float t = static_cast<float>(piece) / static_cast<float>(pieces);
            const Vec3 bow = t * (1.0f - t) * glm::mix(leaving - chord, chord - arriving, t);
            curve.push_back({from + t * chord + bow, glm::mix(knots[i].u, knots[i + 1].u, t)});
        }
    }
    curve.push_back(knots.back());
    return curve;
}

void addTube(const std::vector<Knot>& curve, float radius, Mesh& mesh)
{
    static const std::array<Vec2, kSides + 1> kCircle = [] {
        std::array<Vec2, kSides + 1> circle{};
        for (std::uint32_t side = 0; side <= kSides; ++side) {
            const float angle = 2.0f * kPi * static_cast<float>(side % kSides) / kSides;
            circle[side] = {std::cos(angle), std::sin(angle)};
        }
        return circle;
    }();
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    Vec3 along = kUp;
    Vec3 across(0.0f, 0.0f, 1.0f);
    // `lean` is how far the ring has gone round an end: −1 and 1 are the tips.
    const auto addRing = [&](const Knot& knot, float lean) {
        const Vec3 third = glm::cross(along, across);
        const float width = std::sqrt(1.0f - lean * lean);
        for (std::uint32_t side = 0; side <= kSides; ++side) {
            const Vec3 normal = width * (kCircle[side].x * across + kCircle[side].y * third) + lean * along;
            mesh.vertices.push_back(
                {knot.position + radius * normal, normal, {knot.u, static_cast<float>(side) / kSides}});
            mesh.bounds.add(mesh.vertices.back().position);
        }
    };
    const std::size_t last = curve.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        along = normalizeOr(curve[std::min(i + 1, last)].position - curve[i > 0 ? i - 1 : 0].position, along);
        // Each ring is turned as little as can be from the one before, or the tube would pinch.
        const Vec3 kept = across - glm::dot(across, along) * along;
        across = lengthSquared(kept) > 1e-4f ? glm::normalize(kept) : glm::normalize(perpendicular(along));
        if (i == 0) {
            addRing(curve[i], -1.0f);
            addRing(curve[i], -0.7f);
        }
        addRing(curve[i], 0.0f);
    }
    addRing(curve.back(), 0.7f);
    addRing(curve.back(), 1.0f);
    for (std::uint32_t ring = first; ring + kSides + 1 < mesh.vertices.size(); ring += kSides + 1) {
        for (std::uint32_t a = ring; a < ring + kSides; ++a) {
            const std::uint32_t b = a + kSides + 1;
            mesh.indices.insert(mesh.indices.end(), {a, a + 1, b + 1, a, b + 1, b});
        }
    }
}

} // namespace

MeshPtr sheetMesh(std::span<const Vec3> points, std::span<const Vec2> uvs,
                  std::span<const TriangleMesh::Triangle> triangles)
{
    Mesh mesh;
    mesh.twoSided = true;
    mesh.fleeting = true;
    mesh.vertices.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        mesh.vertices.push_back({points[i], Vec3(0.0f), uvs[i]});
    }
    mesh.indices.reserve(3 * triangles.size());
    for (const auto& [a, b, c] : triangles) {
        const Vec3 area = glm::cross(points[b] - points[a], points[c] - points[a]);
        for (const std::uint32_t corner : {a, b, c}) {
            mesh.vertices[corner].normal += area;
            mesh.indices.push_back(corner);
        }
    }
    for (Vertex& vertex : mesh.vertices) {
        // Not normalizeOr, to which the triangles of a fine cloth would be as good as nothing.
        const float length = glm::length(vertex.normal);
        vertex.normal = length > 0.0f ? vertex.normal / length : kUp;
        if (length > 0.0f) {
            mesh.bounds.add(vertex.position);
        }
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

MeshPtr tubeMesh(std::span<const Vec3> points, std::span<const Vec2> uvs,
                 std::span<const std::array<std::uint32_t, 2>> segments, float radius)
{
    Mesh mesh;
    mesh.fleeting = true;
    const std::size_t pieces = std::clamp<std::size_t>(kMostRings / (segments.size() + 1), 1, 4);
    std::vector<Knot> run;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const auto [from, to] = segments[i];
        run.push_back({points[from], uvs[from].x});
        if (i + 1 == segments.size() || segments[i + 1][0] != to) {
            run.push_back({points[to], uvs[to].x});
            addTube(smoothed(run, pieces), radius, mesh);
            run.clear();
        }
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

} // namespace tumble::render
