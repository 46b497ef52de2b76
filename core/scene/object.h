#pragma once

#include "core/scene/components.h"

#include <memory>

namespace tumble::scene {

class Value;

/// Kept in the form in which it was given, so that a save changes no digit.
struct Rotation {
    Vec3 degrees{0.0f};               // about the parent's X, then Y, then Z
    std::optional<Quat> quaternion{}; // used instead when there is one

    Quat toQuat() const;
    Vec3 toDegrees() const;
    bool operator==(const Rotation&) const = default;
};

/// A transform plus components.
struct Object {
    std::string id{};
    std::string name{};   // empty: the id
    std::string parent{}; // empty: at the top
    double order = 0.0;   // sorts siblings

    // Each holds for all below it too: see Scene::isHidden and isLocked.
    bool hidden = false;
    bool locked = false;

    Vec3 position{0.0f};
    Rotation rotation{};
    Vec3 scale{1.0f};

    std::optional<Shape> shape{};
    std::optional<Body> body{};
    std::optional<Material> material{};
    std::string materialName{}; // instead of `material`; Scene::materialOf resolves both
    std::optional<Look> look{};
    std::optional<Joint> joint{};
    std::optional<Fluid> fluid{};
    std::optional<Sdf> sdf{};
    std::optional<Camera> camera{};
    std::optional<Light> light{};
    std::optional<Cloth> cloth{};
    std::optional<Rope> rope{};
    std::optional<Field> field{};
    std::optional<Emitter> emitter{};
    std::optional<Drain> drain{};
    std::optional<Meter> meter{};
    std::optional<Probe> probe{};
    Animation animation{};

    /// The record that it was read from, if any. A save takes the order of keys, and the unknown ones, from it.
    std::shared_ptr<const Value> source{};

    const std::string& label() const { return name.empty() ? id : name; }
    /// Whether it is more than a joint or a holder of other objects.
    bool isSomething() const { return shape || body || fluid || camera || light || isSoft() || field || isPlumbing(); }
    bool isPlane() const { return shape && shape->type == ShapeType::Plane; }
    bool isPlumbing() const { return emitter || drain || meter; }
    bool isSoft() const { return cloth || rope; }
    bool operator==(const Object&) const = default;
};

/// Calls `visit(id)` with each id that the object's cloth is pinned to or its rope is tied to. Emptying one through
/// this leaves that pin in the world, or that end free.
template <class AnObject, class Visit>
void forEachTie(AnObject& object, const Visit& visit)
{
    if (object.cloth) {
        for (auto& pin : object.cloth->pins) {
            if (!pin.body.empty()) {
                visit(pin.body);
            }
        }
    }
    if (object.rope) {
        for (auto* end : {&object.rope->attachFrom, &object.rope->attachTo}) {
            if (!end->empty() && *end != "world") {
                visit(*end);
            }
        }
    }
}

/// Objects never change in place, so scenes, edits and threads share them.
using ObjectPtr = std::shared_ptr<const Object>;

/// Where an object is: first stretched (scaled, mirrored, or sheared by a turn inside a scaled parent), then posed.
struct Placement {
    Pose pose{};
    Mat3 stretch{1.0f};

    /// The placement of a child of the object that is placed here.
    Placement operator*(const Object& child) const;
    /// A child's turn as it looks through this one's mirrors, and the other way round.
    Quat mirrored(Quat turn) const;
    /// A direction in the world: mirrored and turned, but not stretched.
    Vec3 aimed(Vec3 local) const;
    /// The pose of a camera or a light, whose −Z and Y follow the mirrors.
    Pose facing() const;
    Vec3 toWorld(Vec3 local) const { return pose.toWorld(stretch * local); }
    Vec3 toLocal(Vec3 world) const { return glm::inverse(stretch) * pose.toLocal(world); }
    Mat4 matrix() const { return pose.matrix() * Mat4(stretch); }
    bool operator==(const Placement&) const = default;
};

/// Gives an object the position, rotation and scale that put it at `target` when its parent is at `frame`. These cannot
/// express shear, so only the stretch along the object's own axes is kept.
void place(Object& object, const Placement& target, const Placement& frame);

} // namespace tumble::scene
