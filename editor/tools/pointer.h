#pragma once

#include "editor/tools/building.h"

namespace tumble::editor {

inline const Vec3 kUp(0.0f, 1.0f, 0.0f);

struct Ray {
    Vec3 origin{0.0f};
    Vec3 direction{0.0f, 0.0f, -1.0f}; // a unit vector

    /// Where it meets a plane, if that is ahead and not seen edge on.
    std::optional<Vec3> meet(Vec3 point, Vec3 normal) const
    {
        const float approach = glm::dot(direction, normal);
        const float distance = glm::dot(point - origin, normal) / approach;
        return std::abs(approach) > 1e-3f && distance > 0.0f ? std::optional(origin + distance * direction)
                                                             : std::nullopt;
    }
};

/// A camera and its picture. Places in the picture are in logical pixels from its top left, so that nothing here
/// depends on the display's scale.
struct Lens {
    render::Camera camera{};
    Vec2 size{800.0f, 600.0f};

    Vec3 back() const { return camera.pose.rotation * Vec3(0.0f, 0.0f, 1.0f); }
    Vec3 toEye(Vec3 point) const
    {
        return camera.isOrthographic() ? back() : normalizeOr(camera.pose.position - point, back());
    }

    /// The depth by which a point's size is divided. It is negative behind a perspective camera.
    float depthOf(Vec3 point) const
    {
        return camera.isOrthographic() ? camera.orthographicDepth : -camera.pose.toLocal(point).z;
    }

    /// The length that spans one pixel at a point.
    float pixelAt(Vec3 point) const { return depthOf(point) * pixelSlope(); }

    Vec2 project(Vec3 point) const
    {
        return 0.5f * size + Vec2(1.0f, -1.0f) * Vec2(camera.pose.toLocal(point)) / pixelAt(point);
    }

    Ray rayThrough(Vec2 pixel) const
    {
        const Vec2 slopes = Vec2(1.0f, -1.0f) * (pixel - 0.5f * size) * pixelSlope();
        if (camera.isOrthographic()) {
            return {camera.pose.toWorld(camera.orthographicDepth * Vec3(slopes, render::Camera::kOrthographicReach)),
                    -back()};
        }
        return {camera.pose.position, camera.pose.rotation * glm::normalize(Vec3(slopes, -1.0f))};
    }

private:
    float pixelSlope() const { return 2.0f * std::tan(0.5f * glm::radians(camera.fov)) / size.y; }
};

/// The mouse as a tool sees it, with the picture that it is over.
struct Pointer {
    Lens lens{};
    Vec2 at{0.0f};
    engine::Moment moment{}; // that the picture shows
    Site site{};
    float gridStep = 0.1f; // m between the finest lines of the grid
    bool control = false;
    bool shift = false;
    bool inside = true; // otherwise it points at nothing

    Ray ray() const { return lens.rayThrough(at); }
    bool isNear(Vec3 point, float pixels) const
    {
        return inside && lens.depthOf(point) > 0.0f && glm::distance(lens.project(point), at) <= pixels;
    }
};

} // namespace tumble::editor
