#pragma once

#include "physics/world.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

#include <functional>

namespace tumble::test {

using namespace physics;

inline constexpr float kGravity = 9.81f;
inline constexpr float kStep = 1.0f / 60.0f;
inline const Vec3 kX(1.0f, 0.0f, 0.0f);
inline const Vec3 kY(0.0f, 1.0f, 0.0f);
inline const Vec3 kZ(0.0f, 0.0f, 1.0f);

inline Quat turn(float degrees, Vec3 axis)
{
    return glm::angleAxis(glm::radians(degrees), axis);
}

ShapePtr shapeOf(const Geometry& geometry, const Mat3& stretch = Mat3(1.0f));
Mat3 scaling(Vec3 scale);

/// A square at y = height(x, z).
Mesh terrain(float side, int cells, const std::function<float(float, float)>& height = {});
Mesh boxMesh(Vec3 size);

/// One of each convex kind, about `size` across.
std::vector<ShapePtr> convexShapes(float size);

/// A world at its default settings, with short ways to fill and run it.
struct Lab {
    World world;
    Jobs jobs{1};
    Material material;

    explicit Lab(float gravity = kGravity, bool sleep = true) : world({.gravity = -gravity * kY, .sleep = sleep}) {}

    BodyId add(const ShapePtr& shape, const Pose& pose, const BodySettings& settings = {}, Vec3 velocity = {},
               Vec3 spin = {});
    BodyId add(const Geometry& geometry, const Pose& pose, const BodySettings& settings = {}, Vec3 velocity = {},
               Vec3 spin = {});
    BodyId fix(const Geometry& geometry, const Pose& pose = {})
    {
        return add(geometry, pose, {.type = BodyType::Static});
    }

    /// The joint with its frames set from one in world space.
    JointDef placed(JointDef def, const Pose& frame) const;
    JointId join(const JointDef& def, const Pose& frame) { return world.addJoint(placed(def, frame)); }

    void run(float seconds, const std::function<void()>& afterEachStep = {});
    /// The mean time between rising zero crossings of a quantity.
    double period(float seconds, const std::function<float()>& quantity);

    BodyState operator[](BodyId body) const { return world.state(body); }
    JointState operator[](JointId joint) const { return world.state(joint); }
    Vec3 position(BodyId body) const { return world.state(body).pose.position; }
    float speed(BodyId body) const { return glm::length(world.state(body).velocity); }
    double energy() const { return world.energy().kinetic + world.energy().potential; }
    int count(Event::Kind kind) const;

    std::vector<Event> events;
};

} // namespace tumble::test
