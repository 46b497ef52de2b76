#include "tests/assets/meshes.h"

#include "core/base/file.h"

#include <sstream>

namespace tumble::test {
namespace {

constexpr std::uint32_t kSides = 96;

/// Turns a loop of (radius, y), counter-clockwise around the solid, about Y.
TriangleMesh turned(const std::vector<Vec2>& loop)
{
    TriangleMesh mesh;
    for (const Vec2 point : loop) {
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const float angle = 2.0f * kPi * static_cast<float>(side) / kSides;
            mesh.vertices.emplace_back(point.x * std::cos(angle), point.y, point.x * std::sin(angle));
        }
    }
    const auto index = [&](std::size_t ring, std::uint32_t side) {
        ring %= loop.size();
        return static_cast<std::uint32_t>(ring * kSides + (loop[ring].x > 0.0f ? side % kSides : 0));
    };
    for (std::size_t ring = 0; ring < loop.size(); ++ring) {
        for (std::uint32_t side = 0; side < kSides; ++side) {
            mesh.triangles.push_back({index(ring, side), index(ring + 1, side), index(ring + 1, side + 1)});
            mesh.triangles.push_back({index(ring, side), index(ring + 1, side + 1), index(ring, side + 1)});
        }
    }
    std::erase_if(mesh.triangles, [](const auto& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; });
    return mesh;
}

} // namespace

TriangleMesh ballMesh(float radius, Vec3 center)
{
    std::vector<Vec2> loop;
    for (int i = 0; i <= 32; ++i) {
        const float angle = kPi * static_cast<float>(i) / 32.0f;
        loop.emplace_back(i % 32 == 0 ? 0.0f : radius * std::sin(angle), -radius * std::cos(angle));
    }
    TriangleMesh mesh = turned(loop);
    for (Vec3& vertex : mesh.vertices) {
        vertex += center;
    }
    return mesh;
}

TriangleMesh torusMesh(float major, float minor)
{
    std::vector<Vec2> loop;
    for (int i = 0; i < 48; ++i) {
        const float angle = 2.0f * kPi * static_cast<float>(i) / 48.0f;
        loop.emplace_back(major + minor * std::cos(angle), minor * std::sin(angle));
    }
    return turned(loop);
}

TriangleMesh cupMesh(float radius, float height, float wall)
{
    return turned({{0, -wall}, {radius + wall, -wall}, {radius + wall, height}, {radius, height}, {radius, 0}, {0, 0}});
}

TriangleMesh brickMesh(Vec3 size)
{
    TriangleMesh mesh;
    for (int bits = 0; bits < 8; ++bits) {
        mesh.vertices.push_back(size * Vec3(bits & 1, bits >> 1 & 1, bits >> 2));
    }
    mesh.triangles = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                      {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    return mesh;
}

TriangleMesh sheetMesh(float side)
{
    const float half = 0.5f * side;
    return {{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}, {{0, 1, 2}, {0, 2, 3}}};
}

TriangleMesh moved(TriangleMesh mesh, const Pose& pose)
{
    for (Vec3& vertex : mesh.vertices) {
        vertex = pose.toWorld(vertex);
    }
    return mesh;
}

TriangleMesh joined(TriangleMesh first, const TriangleMesh& second)
{
    const auto base = static_cast<std::uint32_t>(first.vertices.size());
    first.vertices.insert(first.vertices.end(), second.vertices.begin(), second.vertices.end());
    for (const auto& [a, b, c] : second.triangles) {
        first.triangles.push_back({base + a, base + b, base + c});
    }
    return first;
}

TriangleMesh flipped(TriangleMesh mesh, std::size_t every)
{
    for (std::size_t face = 0; face < mesh.triangles.size(); face += every) {
        std::swap(mesh.triangles[face][1], mesh.triangles[face][2]);
    }
    return mesh;
}

std::string objText(const TriangleMesh& mesh)
{
    std::ostringstream text;
    for (const Vec3& vertex : mesh.vertices) {
        text << "v " << vertex.x << ' ' << vertex.y << ' ' << vertex.z << '\n';
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        text << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
    }
    return text.str();
}

std::filesystem::path Scratch::path(const std::string& name) const
{
    return std::filesystem::path(folder_.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view bytes) const
{
    if (const Status written = writeFileAtomically(path(name), bytes); !written) {
        qFatal("%s", written.error().message.c_str());
    }
    return path(name);
}

std::string Scratch::read(const std::string& name) const
{
    const Result<std::string> bytes = readFile(path(name), 1U << 30);
    return bytes ? *bytes : std::string();
}

} // namespace tumble::test
