#pragma once

#include "editor/tools/building.h"
#include "editor/tools/pointer.h"

namespace tumble::editor {

/// Circles a target. Screen positions are in half heights of the picture from its centre, with +y up.
class OrbitCamera {
public:
    render::Camera camera() const;
    Ray rayThrough(Vec2 screen) const;
    /// Where a point in front of the camera is seen.
    Vec2 project(Vec3 point) const;
    Site site() const;

    void orbit(Vec2 drag);
    /// What is at the target's depth follows the drag.
    void pan(Vec2 drag);
    /// Multiplies the distance, keeping still what is at `screen` at the target's depth.
    void zoom(float factor, Vec2 screen);
    /// Multiplies the distance and raises the target, so that the picture gains its room at the top.
    void backAway(float factor);

    /// Fits the box into a picture of this width ÷ height, from the same side. An empty box changes nothing.
    void frame(const Aabb& box, float aspect);
    /// Takes a camera's place, but not its roll. The target goes as far ahead as the subject is.
    void lookLike(const render::Camera& camera, Vec3 subject);

private:
    Quat rotation() const;
    float halfHeight() const; // of the picture at unit depth

    Vec3 target_{0.0f, 1.0f, 0.0f};
    float yaw_ = 0.55f; // rad
    float pitch_ = -0.4f;
    float distance_ = 11.0f;
    float fov_ = 50.0f; // degrees
};

} // namespace tumble::editor
