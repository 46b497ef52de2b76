#include "core/engine/picking.h"

#include "core/assets/triangle_tree.h"

namespace tumble::engine {
namespace {

constexpr float kEdgeOn = 1e-4f; // a level ray is not quite level after rounding

/// Cuts away the part of a convex polygon that is outside a side (Sutherland and Hodgman).
void clip(const std::vector<Vec3>& polygon, Vec4 side, std::vector<Vec3>& rest)
{
    rest.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 from = polygon[i];
        const Vec3 to = polygon[(i + 1) % polygon.size()];
        const float start = glm::dot(side, Vec4(from, 1.0f));
        const float end = glm::dot(side, Vec4(to, 1.0f));
        if (start >= 0.0f) {
            rest.push_back(from);
        }
        if ((start >= 0.0f) != (end >= 0.0f)) {
            rest.push_back(glm::mix(from, to, start / (start - end)));
        }
    }
}

} // namespace

Aabb boundsOf(const render::Instance& instance)
{
    return instance.mesh->bounds.transformed(Mat3(instance.transform), Vec3(instance.transform[3]));
}

RayHit castAt(const render::Instance& instance, Vec3 origin, Vec3 direction)
{
    const render::Mesh& mesh = *instance.mesh;
    const Aabb box = boundsOf(instance);
    if (lengthSquared(glm::cross(box.center() - origin, direction)) > 0.25f * lengthSquared(box.size())) {
        return {};
    }
    const Mat4 inverse = glm::inverse(instance.transform);
    const Vec3 localOrigin(inverse * Vec4(origin, 1.0f));
    const Vec3 localDirection = Mat3(inverse) * direction;
    RayHit hit;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const assets::Corners corners{mesh.vertices[mesh.indices[i]].position,
                                      mesh.vertices[mesh.indices[i + 1]].position,
                                      mesh.vertices[mesh.indices[i + 2]].position};
        if (const float distance = assets::rayDistance(corners, localOrigin, localDirection); distance < hit.distance) {
            const Vec3 normal = normalizeOr(glm::transpose(Mat3(inverse)) * assets::areaVector(corners), -direction);
            const bool facing = glm::dot(normal, direction) < 0.0f;
            hit = facing || mesh.twoSided ? RayHit{distance, facing ? normal : -normal} : hit;
        }
    }
    return hit;
}

RayHit castAt(const render::GroundPlane& plane, Vec3 origin, Vec3 direction)
{
    const Vec3 up = plane.pose.rotation * Vec3(0.0f, 1.0f, 0.0f);
    const float height = glm::dot(origin - plane.pose.position, up);
    const float descent = -glm::dot(direction, up);
    return height > 0.0f && descent > kEdgeOn ? RayHit{height / descent, up} : RayHit{};
}

RayHit castNearLines(std::span<const Vec3> ends, float reach, Vec3 origin, Vec3 direction)
{
    constexpr float kSlope = 0.006f; // about five pixels of a usual picture
    const auto flat = [direction](Vec3 vector) { return vector - glm::dot(vector, direction) * direction; };
    RayHit hit;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        const Vec3 start = ends[i] - origin;
        const Vec3 span = ends[i + 1] - ends[i];
        const float share = -glm::dot(flat(start), flat(span)) / std::max(lengthSquared(flat(span)), 1e-20f);
        const Vec3 nearest = start + std::clamp(share, 0.0f, 1.0f) * span;
        const float distance = glm::dot(nearest, direction);
        if (distance < hit.distance && glm::length(flat(nearest)) < std::min(reach, kSlope * distance)) {
            hit = {distance, -direction};
        }
    }
    return hit;
}

RayHit castNearAxes(std::span<const render::Instance> instances, Vec3 origin, Vec3 direction)
{
    std::vector<Vec3> ends;
    for (const render::Instance& instance : instances) {
        for (const float end : {-0.5f, 0.5f}) {
            ends.emplace_back(instance.transform * Vec4(0.0f, end, 0.0f, 1.0f));
        }
    }
    return castNearLines(ends, kInfinity, origin, direction);
}

bool touches(const render::Instance& instance, std::span<const Vec4> sides)
{
    const Aabb box = boundsOf(instance);
    std::vector<Vec4> cutting; // in the mesh's frame
    for (const Vec4& side : sides) {
        const float middle = glm::dot(side, Vec4(box.center(), 1.0f));
        const float reach = 0.5f * glm::dot(glm::abs(Vec3(side)), box.size());
        if (middle < -reach) {
            return false;
        }
        if (middle < reach) {
            cutting.push_back(side * instance.transform);
        }
    }
    const render::Mesh& mesh = *instance.mesh;
    std::vector<Vec3> polygon;
    std::vector<Vec3> rest;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        polygon = {mesh.vertices[mesh.indices[i]].position, mesh.vertices[mesh.indices[i + 1]].position,
                   mesh.vertices[mesh.indices[i + 2]].position};
        for (const Vec4& side : cutting) {
            clip(polygon, side, rest);
            polygon.swap(rest);
        }
        if (!polygon.empty()) {
            return true;
        }
    }
    return false;
}

} // namespace tumble::engine
