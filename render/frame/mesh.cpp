#include "render/frame/mesh.h"

namespace tumble::render {
namespace {

/// A circle of a surface of revolution about Y.
struct Ring {
    Vec2 point;  // radius, height
    Vec2 normal; // likewise
};

using Profile = std::vector<Ring>;

Mesh withBounds(Mesh mesh)
{
    for (const Vertex& vertex : mesh.vertices) {
        mesh.bounds.add(vertex.position);
    }
    return mesh;
}

/// The profile runs from the top down. Two rings at one point make a sharp edge.
Mesh revolve(const Profile& profile, std::uint32_t segments)
{
    Mesh mesh;
    mesh.showsSpin = true;
    mesh.error = 1.0f - std::cos(kPi / static_cast<float>(segments));
    std::vector<float> along{0.0f};
    for (std::size_t r = 1; r < profile.size(); ++r) {
        along.push_back(along.back() + glm::distance(profile[r].point, profile[r - 1].point));
    }
    for (std::size_t r = 0; r < profile.size(); ++r) {
        for (std::uint32_t s = 0; s <= segments; ++s) {
            const float angle = 2.0f * kPi * static_cast<float>(s % segments) / static_cast<float>(segments);
            const auto turned = [angle](Vec2 v) { return Vec3(v.x * std::sin(angle), v.y, v.x * std::cos(angle)); };
            const Vec2 uv(static_cast<float>(s) / static_cast<float>(segments), along[r] / along.back());
            mesh.vertices.push_back({turned(profile[r].point), turned(profile[r].normal), uv});
        }
    }
    for (std::uint32_t r = 0; r + 1 < profile.size(); ++r) {
        for (std::uint32_t s = 0; s < segments && profile[r].point != profile[r + 1].point; ++s) {
            const std::uint32_t upper = r * (segments + 1) + s;
            const std::uint32_t lower = upper + segments + 1;
            if (profile[r].point.x > 0.0f) {
                mesh.indices.insert(mesh.indices.end(), {upper, lower, upper + 1});
            }
            if (profile[r + 1].point.x > 0.0f) {
                mesh.indices.insert(mesh.indices.end(), {upper + 1, lower, lower + 1});
            }
        }
    }
    return withBounds(std::move(mesh));
}

/// `profile(segments)` revolved at three levels of detail.
template <class MakeProfile>
MeshPtr revolveWithLevels(const MakeProfile& profile)
{
    MeshPtr finest;
    for (const std::uint32_t segments : {8U, 20U, 64U}) {
        Mesh level = revolve(profile(segments), segments);
        level.coarser = finest;
        finest = std::make_shared<const Mesh>(std::move(level));
    }
    return finest;
}

} // namespace

MeshPtr makeMesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices, bool twoSided)
{
    Mesh mesh;
    mesh.vertices = std::move(vertices);
    mesh.indices = std::move(indices);
    mesh.twoSided = twoSided;
    return std::make_shared<const Mesh>(withBounds(std::move(mesh)));
}

MeshPtr flatShadedMesh(const TriangleMesh& mesh, bool twoSided)
{
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (const TriangleMesh::Triangle& triangle : mesh.triangles) {
        const Vec3 first = mesh.vertices[triangle[0]];
        const Vec3 area = glm::cross(mesh.vertices[triangle[1]] - first, mesh.vertices[triangle[2]] - first);
        const Vec3 normal = normalizeOr(area, Vec3(0.0f, 1.0f, 0.0f));
        // With no texture coordinates to go by, lay the picture flat on each face, once per metre.
        const Vec3 across = perpendicular(normal);
        const Vec3 down = glm::cross(across, normal);
        for (const std::uint32_t corner : triangle) {
            const Vec3 position = mesh.vertices[corner];
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back({position, normal, Vec2(glm::dot(position, across), glm::dot(position, down))});
        }
    }
    return makeMesh(std::move(vertices), std::move(indices), twoSided);
}

MeshPtr boxMesh()
{
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int face = 0; face < 6; ++face) {
        Vec3 normal(0.0f);
        normal[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
        const Vec3 up = face / 2 == 1 ? Vec3(0.0f, 0.0f, -normal.y) : Vec3(0.0f, 1.0f, 0.0f);
        const Vec3 right = glm::cross(up, normal);
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const Vec2 uv : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
            vertices.push_back({0.5f * normal + (uv.x - 0.5f) * right + (0.5f - uv.y) * up, normal, uv});
        }
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return std::make_shared<const Mesh>(
        withBounds({.vertices = std::move(vertices), .indices = std::move(indices), .bevelled = true}));
}

MeshPtr sphereMesh()
{
    return capsuleMesh(0.0f);
}

MeshPtr capsuleMesh(float length)
{
    return revolveWithLevels([length](std::uint32_t segments) {
        const std::uint32_t rings = segments / 4; // per cap
        Profile profile;
        for (const float side : {1.0f, -1.0f}) {
            for (std::uint32_t r = 0; r <= rings; ++r) {
                const float fromPole = static_cast<float>(side > 0.0f ? r : rings - r) / static_cast<float>(rings);
                const Vec2 normal(std::sin(0.5f * kPi * fromPole), side * std::sin(0.5f * kPi * (1.0f - fromPole)));
                profile.push_back({normal + Vec2(0.0f, 0.5f * side * length), normal});
            }
        }
        return profile;
    });
}

MeshPtr cylinderMesh()
{
    return revolveWithLevels([](std::uint32_t) {
        return Profile{{{0, 0.5f}, {0, 1}},  {{1, 0.5f}, {0, 1}},   {{1, 0.5f}, {1, 0}},
                       {{1, -0.5f}, {1, 0}}, {{1, -0.5f}, {0, -1}}, {{0, -0.5f}, {0, -1}}};
    });
}

MeshPtr coneMesh()
{
    return revolveWithLevels([](std::uint32_t) {
        // Rings close to the tip keep the facets, which meet there with different normals, from showing.
        Profile profile;
        for (const float radius : {0.0f, 0.05f, 0.25f, 1.0f}) {
            profile.push_back({{radius, 0.5f - radius}, glm::normalize(Vec2(1.0f))});
        }
        profile.insert(profile.end(), {{{1, -0.5f}, {0, -1}}, {{0, -0.5f}, {0, -1}}});
        return profile;
    });
}

} // namespace tumble::render
