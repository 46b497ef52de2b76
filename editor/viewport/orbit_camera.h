#pragma once

#include "editor/tools/building.h"

namespace tumble::editor {

/// Circles a target, or flies. Drags are in half heights of the picture, with +y up.
class OrbitCamera {
public:
    render::Camera camera() const;
    Site site() const;
    /// The grid's lines are the powers of ten around this length.
    float gridScale() const { return 0.1f * distance_ * halfHeight(); }
    /// Between the finest of them.
    float gridStep() const;

    void orbit(Vec2 drag);
    /// Turns on the spot.
    void look(Vec2 drag);
    /// Along its own axes, in distances to the target, so that flying suits a scene of any size.
    void fly(Vec3 way);
    /// What is at the depth of `held` follows the drag.
    void pan(Vec2 drag, Vec3 held);
    void moveBy(Vec3 offset) { target_ += offset; }
    /// Multiplies its distance from a point, which stays where it is in the picture.
    void zoom(float factor, Vec3 toward);
    /// Multiplies the distance and raises the target, so that the picture gains its room at the top.
    void backAway(float factor);

    void setOrthographic(bool orthographic);
    /// From the side that a world axis points to. The picture is orthographic until the camera turns again.
    void lookFrom(Vec3 axis);
    /// Fits the box into a picture of this width ÷ height, from the same side. An empty box changes nothing.
    void frame(const Aabb& box, float aspect);
    /// Takes a camera's place, but not its roll. The target goes as far ahead as the subject is.
    void lookLike(const render::Camera& camera, Vec3 subject);

private:
    enum class Projection : std::uint8_t { Perspective, Orthographic, OrthographicUntilTurned };

    Quat rotation() const;
    float halfHeight() const; // of the picture at unit depth

    Vec3 target_{0.0f, 1.0f, 0.0f};
    float yaw_ = 0.55f; // rad
    float pitch_ = -0.4f;
    float distance_ = 11.0f;
    float fov_ = 50.0f; // degrees
    Projection projection_ = Projection::Perspective;
};

} // namespace tumble::editor
