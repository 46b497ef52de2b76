#include "core/engine/outline.h"

#include "core/assets/triangle_tree.h"

#include <unordered_map>

namespace tumble::engine {
namespace {

constexpr std::size_t kMaxMeshLines = 40'000;
const Vec3 kX{1.0f, 0.0f, 0.0f};
const Vec3 kY{0.0f, 1.0f, 0.0f};
const Vec3 kZ{0.0f, 0.0f, 1.0f};

/// Two circles about Y, and four lines between them.
Outline drumOutline(float bottomRadius, float topRadius, float length)
{
    Outline outline;
    const Vec3 top = 0.5f * length * kY;
    addArc(outline, -top, bottomRadius * kX, bottomRadius * kZ);
    addArc(outline, top, topRadius * kX, topRadius * kZ);
    for (const Vec3& side : {kX, kZ, -kX, -kZ}) {
        outline.insert(outline.end(), {bottomRadius * side - top, topRadius * side + top});
    }
    return outline;
}

} // namespace

void addArc(Outline& outline, Vec3 center, Vec3 u, Vec3 v, float from, float to)
{
    const int pieces = 1 + static_cast<int>(std::min(std::abs(to - from), 4.0f * kPi) * 11.9f / kPi);
    for (int end = 1; end <= 2 * pieces; ++end) {
        const int corner = end / 2;
        const float angle = glm::mix(from, to, static_cast<float>(corner) / static_cast<float>(pieces));
        outline.push_back(center + std::cos(angle) * u + std::sin(angle) * v);
    }
}

Outline boxOutline(Vec3 size)
{
    const auto corner = [size](int bits) { return (Vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5f) * size; };
    Outline outline;
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) {
                outline.insert(outline.end(), {corner(bits), corner(bits | axis)});
            }
        }
    }
    return outline;
}

Outline ballOutline(Vec3 radii)
{
    Outline outline;
    addArc(outline, Vec3(0.0f), radii * kX, radii * kY);
    addArc(outline, Vec3(0.0f), radii * kY, radii * kZ);
    addArc(outline, Vec3(0.0f), radii * kZ, radii * kX);
    return outline;
}

Outline primitiveOutline(const scene::Shape& shape)
{
    const float radius = shape.radius;
    Outline outline;
    switch (shape.type) {
    case scene::ShapeType::Box: return boxOutline(shape.size);
    case scene::ShapeType::Cylinder: return drumOutline(radius, radius, shape.length);
    case scene::ShapeType::Cone: return drumOutline(radius, 0.0f, shape.length);
    case scene::ShapeType::Sphere: return ballOutline(Vec3(radius));
    case scene::ShapeType::Capsule:
        outline = drumOutline(radius, radius, shape.length);
        for (const Vec3& end : {kY, -kY}) {
            addArc(outline, 0.5f * shape.length * end, radius * kX, radius * end, 0.0f, kPi);
            addArc(outline, 0.5f * shape.length * end, radius * kZ, radius * end, 0.0f, kPi);
        }
        break;
    case scene::ShapeType::Plane:
        outline = {Vec3(0.0f), kY};
        addArc(outline, Vec3(0.0f), kX, kZ);
        break;
    default: break;
    }
    return outline;
}

Outline meshOutline(const TriangleMesh& mesh)
{
    std::unordered_map<std::uint64_t, Vec3> normals; // of the face that runs along each directed edge
    const auto edge = [](std::uint32_t from, std::uint32_t to) { return std::uint64_t{from} << 32 | to; };
    const std::size_t stride = 1 + 3 * mesh.triangles.size() / (2 * kMaxMeshLines);
    for (std::size_t face = 0; face < mesh.triangles.size(); face += stride) {
        const Vec3 normal = normalizeOr(assets::areaVector(assets::cornersOf(mesh, face)), kY);
        for (int side = 0; side < 3; ++side) {
            normals[edge(mesh.triangles[face][side], mesh.triangles[face][(side + 1) % 3])] = normal;
        }
    }
    Outline outline;
    for (const auto& [ends, normal] : normals) {
        const auto from = static_cast<std::uint32_t>(ends >> 32);
        const auto to = static_cast<std::uint32_t>(ends);
        const auto twin = normals.find(edge(to, from));
        if (twin == normals.end() || (from < to && glm::dot(normal, twin->second) < 0.99999f)) {
            outline.insert(outline.end(), {mesh.vertices[from], mesh.vertices[to]});
        }
    }
    return outline;
}

} // namespace tumble::engine
