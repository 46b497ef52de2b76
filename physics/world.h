#pragma once

#include "core/base/hash.h"
#include "core/base/jobs.h"
#include "physics/reports.h"
#include "physics/world_settings.h"

#include <functional>
#include <span>

namespace tumble::physics {

/// Rigid bodies and joints. A copy is a complete keyframe: both go on to the same bits, for any thread count.
/// Every change wakes what it affects. A change through a stale id does nothing, and a read gives a default value.
class World {
public:
    explicit World(const WorldSettings& settings = {});
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    void step(float dt, Jobs& jobs);

    const WorldSettings& settings() const;
    void setSettings(const WorldSettings& settings);

    BodyId addBody(const BodyDef& def);
    /// Removes its joints too.
    void removeBody(BodyId body);
    bool contains(BodyId body) const;
    BodyState state(BodyId body) const;
    void setPose(BodyId body, const Pose& pose);
    void setVelocity(BodyId body, Vec3 velocity, Vec3 angularVelocity);
    void setBodySettings(BodyId body, const BodySettings& settings);
    /// Replaces the body's colliders. Those that keep their place in the list, shape and pose keep their contacts.
    void setColliders(BodyId body, std::span<const ColliderDef> colliders);

    /// Forces and torques act throughout the next step. Points are in world space.
    void applyForce(BodyId body, Vec3 force, Vec3 point);
    void applyTorque(BodyId body, Vec3 torque);
    void applyImpulse(BodyId body, Vec3 impulse, Vec3 point);

    /// Pulls a point of a dynamic body toward a target with a damped spring, until released. Call again to move it.
    void grab(BodyId body, Vec3 localPoint, Vec3 target);
    void release();

    /// Gives no id when a body is missing, or when both ends are the same body.
    JointId addJoint(const JointDef& def);
    void removeJoint(JointId joint);
    bool contains(JointId joint) const;
    JointState state(JointId joint) const;
    /// Retunes a joint, and mends it if it was broken.
    void setJoint(JointId joint, const JointDef& def);

    /// Queries pass through sensors. `direction` is a unit vector. A ray ignores a solid that it starts in.
    std::optional<Hit> castRay(Vec3 origin, Vec3 direction, float maxDistance, Filter filter = kEverything) const;
    /// The moving or overlapping shape must be convex.
    std::optional<Hit> castShape(const Shape& shape, const Pose& start, Vec3 direction, float maxDistance,
                                 Filter filter = kEverything) const;
    /// One hit per collider; its `distance` is the negative depth.
    std::vector<Hit> overlap(const Shape& shape, const Pose& pose, Filter filter = kEverything) const;

    /// What happened in the last step. A body reports the speed cap once, until it has slowed down again.
    std::span<const Event> events() const;
    const StageTimes& stageTimes() const;

    /// The bodies that are awake or driven. No others were moved by the last step, unless it froze them.
    std::vector<BodyId> movingBodies() const;
    /// At most `limit` boxes, as of the last step.
    Cells cells(std::size_t limit) const;

    // These visit the whole world.
    std::vector<ContactPoint> contactPoints(Among among = Among::All) const;
    std::vector<SensorOverlap> sensorOverlaps() const;
    Statistics statistics(Among among = Among::All) const;
    Energy energy(Among among = Among::All) const;
    void addTo(Hasher& hasher) const;

    static constexpr Filter kEverything{0xFFFFFFFF, 0xFFFFFFFF};

private:
    friend class Coupling;
    void step(float dt, Jobs& jobs, const std::function<bool()>& goesOn);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tumble::physics
