#pragma once

#include "physics/joints/joint_def.h"

namespace tumble::physics {

struct ContactPoint {
    BodyId a{};
    BodyId b{};
    std::uint64_t colliderTagA = 0;
    std::uint64_t colliderTagB = 0;
    Vec3 position{0.0f};
    Vec3 normal{0.0f};    // from a to b
    float depth = 0.0f;   // m; negative while there is a gap
    float impulse = 0.0f; // along the normal over the last step, N·s
};

struct SensorOverlap {
    std::uint64_t sensorTag = 0;
    BodyId visitor{};
    std::uint64_t visitorColliderTag = 0;
};

struct Event {
    enum class Kind : std::uint8_t { SpeedCapped, BodyFrozen, JointBroke };

    Kind kind = Kind::SpeedCapped;
    std::uint64_t tag = 0; // of the body or joint
};

/// Wall time of the last step's stages, in milliseconds.
struct StageTimes {
    float broadPhase = 0.0f;
    float narrowPhase = 0.0f;
    float islands = 0.0f;
    float solver = 0.0f;
    float sweeps = 0.0f;
};

/// The boxes that the broad phase sorts colliders into.
struct Cells {
    std::vector<Aabb> hash; // the cells that hold a collider's low corner
    std::vector<Aabb> trees;
};

/// The part of the world that a report covers. A pair or a spring is moving when either of its bodies is.
enum class Among : std::uint8_t { All, Moving, Still };

struct Statistics {
    int bodies = 0;
    int awakeBodies = 0;
    int pairs = 0;               // collider pairs whose bounds overlap
    int contacts = 0;            // points that touch or carry load
    float maxPenetration = 0.0f; // m
};

struct Energy {
    double kinetic = 0.0;   // J
    double potential = 0.0; // J, of gravity (zero at the origin) and springs
};

struct Hit {
    BodyId body{};
    std::uint64_t colliderTag = 0;
    Vec3 position{0.0f};
    Vec3 normal{0.0f};     // out of what was hit
    float distance = 0.0f; // m
};

} // namespace tumble::physics
