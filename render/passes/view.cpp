#include "render/passes/view.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace tumble::render {
namespace {

/// The median distance to the far corners of a sample of the boxes in view.
float focusDistance(const Frustum& frustum, Vec3 eye, std::span<const Aabb> boxes)
{
    constexpr std::size_t kSamples = 256;
    std::vector<float> distances;
    for (std::size_t i = 0; i < boxes.size(); i += boxes.size() / kSamples + 1) {
        if (frustum.touches(boxes[i])) {
            distances.push_back(std::max(glm::distance(eye, boxes[i].center()), 0.2f * glm::length(boxes[i].size())));
        }
    }
    if (distances.empty()) {
        return std::max(4.0f * std::abs(eye.y), 1.0f);
    }
    const auto middle = distances.begin() + static_cast<std::ptrdiff_t>(distances.size() / 2);
    std::nth_element(distances.begin(), middle, distances.end());
    return std::max(*middle, 1e-4f);
}

float nearPlaneDistance(Vec3 eye, float focus, std::span<const Aabb> boxes)
{
    float nearest = kInfinity;
    for (const Aabb& box : boxes) {
        if (!box.empty()) {
            nearest = std::min(nearest, lengthSquared(glm::clamp(eye, box.min, box.max) - eye));
        }
    }
    return std::clamp(0.25f * std::sqrt(nearest), 0.0005f * focus, 0.005f * focus);
}

ShadowVolume fitShadows(const View& view, std::span<const Aabb> boxes)
{
    const Vec3 across = perpendicular(view.toSun);
    ShadowVolume volume;
    volume.toLight = glm::transpose(Mat3(across, glm::cross(view.toSun, across), view.toSun));

    const Vec3 ahead = volume.toLight * view.camera.pose.toWorld(Vec3(0.0f, 0.0f, -1.2f * view.focus));
    const Vec3 reach(1.6f * view.focus, 1.6f * view.focus, 100.0f * view.focus);
    const Aabb wanted{ahead - reach, ahead + reach};
    Aabb casters;
    for (const Aabb& box : boxes) {
        if (const Aabb lit = box.transformed(volume.toLight, Vec3(0.0f)); !box.empty() && lit.overlaps(wanted)) {
            casters.add(Aabb{glm::max(lit.min, wanted.min), glm::min(lit.max, wanted.max)});
        }
    }
    if (casters.empty()) {
        return volume;
    }
    // The size moves in steps and the centre by whole texels, or shadows' edges would crawl whenever anything moved.
    const float needed = 1.15f * std::max({casters.size().x, casters.size().y, 0.3f * view.focus});
    const float side = std::exp2(std::ceil(2.0f * std::log2(needed)) / 2.0f);
    const float texel = side / View::kShadowMapSize;
    const Vec3 middle = glm::round(casters.center() / texel) * texel;
    const Vec3 half(0.5f * side, 0.5f * side, 0.5f * casters.size().z + 0.05f * side);
    volume.box = {middle - half, middle + half};
    return volume;
}

} // namespace

Frustum::Frustum(const Camera& camera, float aspect)
    : eye_(camera.pose.position),
      slopes_(Vec2(aspect, 1.0f) * std::tan(0.5f * glm::radians(std::clamp(camera.fov, 0.01f, 179.0f)))),
      sides_{Vec4(0, 0, -1, Camera::kOrthographicReach * camera.orthographicDepth), Vec4(1, 0, -slopes_.x, 0),
             Vec4(-1, 0, -slopes_.x, 0), Vec4(0, 1, -slopes_.y, 0), Vec4(0, -1, -slopes_.y, 0)}
{
    for (Vec4& side : sides_) {
        if (camera.isOrthographic() && &side != sides_.data()) {
            side = {side.x, side.y, 0.0f, -side.z * camera.orthographicDepth};
        }
        side = Vec4(camera.pose.rotation * Vec3(side), side.w);
    }
}

bool Frustum::touches(const Aabb& box) const
{
    const Vec3 offset = box.center() - eye_;
    const Vec3 half = 0.5f * box.size();
    // An empty box has no centre, and fails as NaN does.
    return std::all_of(sides_.begin(), sides_.end(), [&](Vec4 side) {
        return glm::dot(side, Vec4(offset, 1.0f)) + glm::dot(glm::abs(Vec3(side)), half) >= 0.0f;
    });
}

Mat4 ShadowVolume::matrix() const
{
    if (box.empty()) {
        return Mat4(1.0f);
    }
    return glm::ortho(box.min.x, box.max.x, box.min.y, box.max.y, -box.max.z, -box.min.z) * Mat4(toLight);
}

View::View(const RenderFrame& frame, std::span<const Aabb> boxes, Vec2 pixels)
    : camera(frame.camera), size(pixels), frustum(camera, pixels.x / pixels.y),
      focus(camera.isOrthographic() ? camera.orthographicDepth : focusDistance(frustum, camera.pose.position, boxes)),
      nearPlane(nearPlaneDistance(camera.pose.position, focus, boxes)),
      toSun(normalizeOr(-frame.light.direction, Vec3(0.0f, 1.0f, 0.0f)))
{
    if (frame.light.shadows) {
        shadow = fitShadows(*this, boxes);
    }
}

Mat4 View::viewProjection() const
{
    if (camera.isOrthographic()) {
        const Vec2 half = focus * frustum.slopes();
        const float reach = Camera::kOrthographicReach * focus;
        return glm::ortho(-half.x, half.x, -half.y, half.y, -reach, reach) * camera.pose.inverse().matrix();
    }
    const Vec2 zoom = 1.0f / frustum.slopes();
    const Mat4 projection({zoom.x, 0, 0, 0}, {0, zoom.y, 0, 0}, {0, 0, -1, -1}, {0, 0, -2.0f * nearPlane, 0});
    return projection * camera.pose.inverse().matrix();
}

float View::pixelsAcross(float length, Vec3 place) const
{
    const float depth = camera.isOrthographic() ? focus : glm::distance(place, camera.pose.position);
    return 0.5f * size.y * length / (frustum.slopes().y * std::max(depth, 1e-9f));
}

} // namespace tumble::render
