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
    return {{target_ + rotation() * Vec3(0.0f, 0.0f, distance_), rotation()},
            fov_,
            projection_ == Projection::Perspective ? 0.0f : distance_};
}

float OrbitCamera::gridStep() const
{
    return static_cast<float>(std::pow(10.0, std::floor(std::log10(gridScale()))));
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
    projection_ = projection_ == Projection::Orthographic ? projection_ : Projection::Perspective;
}

void OrbitCamera::look(Vec2 drag)
{
    const Vec3 eye = camera().pose.position;
    orbit(0.5f * drag);
    target_ += eye - camera().pose.position;
}

void OrbitCamera::fly(Vec3 way)
{
    projection_ = Projection::Perspective;
    target_ += distance_ * (rotation() * (way * Vec3(1.0f, 0.0f, 1.0f)) + Vec3(0.0f, way.y, 0.0f));
}

void OrbitCamera::pan(Vec2 drag, Vec3 held)
{
    const float depth = projection_ == Projection::Perspective ? -camera().pose.toLocal(held).z : distance_;
    target_ -= rotation() * Vec3(drag * depth * halfHeight(), 0.0f);
}

void OrbitCamera::zoom(float factor, Vec3 toward)
{
    const float before = std::exchange(distance_, std::clamp(distance_ * factor, kNearest, kFarthest));
    target_ = glm::mix(toward, target_, distance_ / before);
}

void OrbitCamera::backAway(float factor)
{
    target_.y += (factor - 1.0f) * distance_ * halfHeight();
    zoom(factor, target_);
}

void OrbitCamera::setOrthographic(bool orthographic)
{
    projection_ = orthographic ? Projection::Orthographic : Projection::Perspective;
}

void OrbitCamera::lookFrom(Vec3 axis)
{
    yaw_ = axis.y != 0.0f ? 0.0f : std::atan2(axis.x, axis.z);
    pitch_ = -std::asin(axis.y);
    projection_ = projection_ == Projection::Orthographic ? projection_ : Projection::OrthographicUntilTurned;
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
    projection_ = Projection::Perspective;
}

} // namespace tumble::editor
