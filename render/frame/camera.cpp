#include "render/frame/camera.h"

#include <algorithm>

namespace tumble::render {

Camera Camera::lookingAt(Vec3 eye, Vec3 target, float fov)
{
    const Vec3 forward = normalizeOr(target - eye, Vec3(0.0f, 0.0f, -1.0f));
    const Vec3 up = std::abs(forward.y) > 0.9999f ? Vec3(0.0f, 0.0f, -1.0f) : Vec3(0.0f, 1.0f, 0.0f);
    return {{eye, glm::quatLookAt(forward, up)}, fov};
}

Camera Camera::framing(const Aabb& box, float aspect)
{
    const Aabb shown = box.empty() ? Aabb{Vec3(-1.0f), Vec3(1.0f)} : box.expanded(1e-4f);
    const Vec3 back = glm::normalize(Vec3(0.55f, 0.45f, 1.0f));
    Camera camera = lookingAt(shown.center() + back, shown.center());

    constexpr float kFilled = 0.88f; // of the picture's width or height
    const float slope = kFilled * std::tan(0.5f * glm::radians(camera.fov));
    float distance = 0.0f;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
        const Vec3 seen = glm::conjugate(camera.pose.rotation) * ((side - 0.5f) * shown.size());
        distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / slope);
    }
    camera.pose.position = shown.center() + distance * back;
    return camera;
}

} // namespace tumble::render
