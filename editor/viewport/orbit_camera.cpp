#include "editor/viewport/orbit_camera.h"

#include <algorithm>

namespace tumble::editor {
namespace {

constexpr float kNearest = 1e-3f;
constexpr float kFarthest = 1e6f;
constexpr float kRadiansPerHalfHeight = 2.0f;

} // namespace

Quat OrbitCamera::rotation() const
{
    return glm::angleAxis(yaw_, Vec3(0.0f, 1.0f, 0.0f)) * glm::angleAxis(pitch_, Vec3(1.0f, 0.0f, 0.0f));
}

float OrbitCamera::halfHeight() const
{
    return std::tan(glm::radians(fov_) / 2.0f);
}

render::Camera OrbitCamera::camera() const
{
    return {{target_ + rotation() * Vec3(0.0f, 0.0f, distance_), rotation()}, fov_};
}

Ray OrbitCamera::rayThrough(Vec2 screen) const
{
    return {camera().pose.position, rotation() * glm::normalize(Vec3(screen * halfHeight(), -1.0f))};
}

Vec2 OrbitCamera::project(Vec3 point) const
{
    const Vec3 local = camera().pose.toLocal(point);
    return Vec2(local) / (-local.z * halfHeight());
}

Site OrbitCamera::site() const
{
    // About a tenth of the picture's height, as 1, 2 or 5 times a power of ten.
    const double wanted = 0.2 * distance_ * halfHeight();
    const double power = std::pow(10.0, std::floor(std::log10(wanted)));
    const double lead = wanted / power;
    return {target_, static_cast<float>(power * (lead < 1.6 ? 1 : lead < 3.5 ? 2 : lead < 7.0 ? 5 : 10))};
}

void OrbitCamera::orbit(Vec2 drag)
{
    yaw_ -= kRadiansPerHalfHeight * drag.x;
    pitch_ = std::clamp(pitch_ + kRadiansPerHalfHeight * drag.y, -kPi / 2.0f, kPi / 2.0f);
}

void OrbitCamera::pan(Vec2 drag)
{
    target_ -= rotation() * Vec3(drag * distance_ * halfHeight(), 0.0f);
}

void OrbitCamera::zoom(float factor, Vec2 screen)
{
    pan(-screen);
    distance_ = std::clamp(distance_ * factor, kNearest, kFarthest);
    pan(screen);
}

void OrbitCamera::backAway(float factor)
{
    target_.y += (factor - 1.0f) * distance_ * halfHeight();
    zoom(factor, Vec2(0.0f));
}

void OrbitCamera::frame(const Aabb& box, float aspect)
{
    if (box.empty() || !isFinite(box.size())) {
        return;
    }
    target_ = box.center();
    if (const float radius = 0.5f * glm::length(box.size()); radius > 0.0f) {
        const float halfAngle = std::atan(halfHeight() * std::min(aspect, 1.0f));
        distance_ = std::clamp(1.1f * radius / std::sin(halfAngle), kNearest, kFarthest);
    }
}

void OrbitCamera::lookLike(const render::Camera& camera, Vec3 subject)
{
    const Vec3 ahead = camera.pose.rotation * Vec3(0.0f, 0.0f, -1.0f);
    const Vec3 right = camera.pose.rotation * Vec3(1.0f, 0.0f, 0.0f);
    yaw_ = std::abs(ahead.y) > 0.999f ? std::atan2(-right.z, right.x) : std::atan2(-ahead.x, -ahead.z);
    pitch_ = std::asin(std::clamp(ahead.y, -1.0f, 1.0f));
    distance_ = std::clamp(glm::distance(subject, camera.pose.position), kNearest, kFarthest);
    target_ = camera.pose.position + distance_ * ahead;
    fov_ = camera.fov;
}

} // namespace tumble::editor
