#pragma once

#include "core/base/distance_field.h"

#include <cstdint>
#include <memory>

namespace tumble::fluid {

/// Round shapes are centred on the origin with their axis along Y. A cone's tip points up; a plane is solid below
/// y = 0.
enum class SolidShape : std::uint8_t { Sphere, Box, Capsule, Cylinder, Cone, Plane, Field };

/// Something that the fluid cannot enter. Lengths are in metres.
struct Solid {
    SolidShape shape = SolidShape::Sphere;
    Vec3 size{1.0f};     // a box's full extents
    float radius = 0.5f; // sphere, capsule, cylinder, cone
    float length = 1.0f; // capsule (between the cap centres), cylinder, cone

    /// For meshes and hulls. Keep passing the same pointer: the GPU uploads a field when it first sees it.
    std::shared_ptr<const DistanceField> field;

    /// Any invertible scale, mirror or shear, applied to the shape before the pose.
    Mat3 stretch{1.0f};

    Pose pose;                  // at the END of the step; the solver traces the way there from the velocities
    Vec3 velocity{0.0f};        // of the pose's origin, m/s
    Vec3 angularVelocity{0.0f}; // in world axes, rad/s
};

} // namespace tumble::fluid
