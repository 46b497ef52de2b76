#pragma once

#include "core/base/handle.h"
#include "physics/shapes/geometry.h"

#include <optional>

namespace tumble::physics {

using BodyId = Handle<struct BodyTag>;

struct Material {
    float density = 1000.0f; // kg/m³
    float friction = 0.6f;
    float restitution = 0.0f;
    float rollingResistance = 0.0f; // resisting torque ÷ (normal force × radius); a pair uses the larger

    bool operator==(const Material&) const = default;
};

/// Two colliders meet when each one's `layers` shares a bit with the other's `collidesWith`.
struct Filter {
    std::uint32_t layers = 1;
    std::uint32_t collidesWith = 0xFFFFFFFF;

    bool accepts(const Filter& other) const
    {
        return (layers & other.collidesWith) != 0 && (other.layers & collidesWith) != 0;
    }
    bool operator==(const Filter&) const = default;
};

struct ColliderDef {
    ShapePtr shape{};
    Pose pose{}; // in the body's frame
    Material material{};
    Filter filter{};
    bool sensor = false;   // reports what overlaps it, pushes nothing, and has no mass
    std::uint64_t tag = 0; // the caller's own; it comes back in contacts and query results
};

enum class BodyType : std::uint8_t { Dynamic, Kinematic, Static };

/// What can be tuned on a body without moving it.
struct BodySettings {
    BodyType type = BodyType::Dynamic;
    std::optional<float> mass{}; // kg; otherwise density × volume
    float linearDamping = 0.0f;  // 1/s
    float angularDamping = 0.0f; // 1/s
    bool gyroscopic = true;
    glm::bvec3 lockPosition{false}; // along the world's axes
    glm::bvec3 lockRotation{false}; // about the world's axes

    bool operator==(const BodySettings&) const = default;
};

/// Several colliders make a compound. A dynamic body with no solid collider moves as a ball 0.1 m in radius, of 1 kg
/// unless its mass is given.
struct BodyDef {
    Pose pose{};
    Vec3 velocity{0.0f};        // of the centre of mass, m/s
    Vec3 angularVelocity{0.0f}; // world axes, rad/s
    BodySettings settings{};
    std::vector<ColliderDef> colliders{};
    std::uint64_t tag = 0;
};

struct BodyState {
    Pose pose{};
    Vec3 centerOfMass{0.0f}; // world space
    Vec3 velocity{0.0f};     // of the centre of mass
    Vec3 angularVelocity{0.0f};
    float mass = 0.0f; // kg; zero unless dynamic
    bool asleep = false;
    bool frozen = false;             // its state turned NaN or infinite; setPose or setVelocity frees it
    std::uint32_t island = kNoIndex; // shared by the dynamic bodies that touch or are joined
    std::uint64_t tag = 0;

    /// Of the body's point that is at this place in the world.
    Vec3 velocityAt(Vec3 point) const { return velocity + glm::cross(angularVelocity, point - centerOfMass); }
};

} // namespace tumble::physics
