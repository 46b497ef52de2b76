#pragma once

#include "physics/body_def.h"

namespace tumble::physics {

using JointId = Handle<struct JointTag>;

enum class JointType : std::uint8_t { Ball, Hinge, Slider, Fixed, Cone, Gear, Distance, Spring };

struct Limits {
    float low = 0.0f;
    float high = 0.0f;

    bool operator==(const Limits&) const = default;
};

struct Motor {
    float speed = 0.0f;    // rad/s or m/s
    float maxForce = 0.0f; // N·m or N

    bool operator==(const Motor&) const = default;
};

/// A joint holds frame A to frame B, and its axis is their Z. Limits and motors act on its coordinate: the turn of A
/// against B about the axis in radians (hinge, and the twist of a cone), the slide of A along it in metres (slider), or
/// the distance between the frames' origins (distance, spring). A distance joint with limits is slack between them.
struct JointDef {
    JointType type = JointType::Ball;
    BodyId a{};
    BodyId b{};    // none: the world
    Pose frameA{}; // in a's frame
    Pose frameB{}; // in b's frame
    std::optional<Limits> limits{};
    std::optional<Motor> motor{};
    float swing = kPi / 4.0f;      // cone: the widest angle between the two axes, rad
    float ratio = -1.0f;           // gear: turns of b about its axis for one turn of a about its own
    float length = 0.0f;           // distance and spring, m
    float stiffness = 100.0f;      // spring, N/m
    float damping = 0.0f;          // spring, N·s/m
    float breakForce = kInfinity;  // N
    float breakTorque = kInfinity; // N·m
    bool collide = false;          // whether a and b still collide
    std::uint64_t tag = 0;

    bool operator==(const JointDef&) const = default;
};

/// Loads are those on body a, averaged over the last step, with limits and motor included.
struct JointState {
    Vec3 force{0.0f};        // N
    Vec3 torque{0.0f};       // N·m, about the anchor
    float separation = 0.0f; // how far the anchors are from where the joint wants them, m
    float coordinate = 0.0f; // rad or m; turns add up past a full one
    float motorForce = 0.0f; // N·m or N
    bool broken = false;
    Pose frameA{}; // world space
    Pose frameB{};
    /// The mean of the force's size, which is more than the size of `force` where that turns. The means are what break
    /// a joint. A soft spring gives its force at the step's end instead, which goes with its length.
    float forceSize = 0.0f;
    float torqueSize = 0.0f; // the mean of the torque's size
};

} // namespace tumble::physics
