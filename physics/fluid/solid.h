#pragma once

#include "core/base/distance_field.h"
#include "physics/fluid/wet_layer.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace tumble::fluid {

/// Round shapes are centred on the origin with their axis along Y. A cone's tip points up; a plane is solid below
/// y = 0. A triangle is a piece of cloth, with no inside.
enum class SolidShape : std::uint8_t { Sphere, Box, Capsule, Cylinder, Cone, Plane, Field, Triangle };

/// Something that the fluid cannot enter. Lengths are in metres.
struct Solid {
    SolidShape shape = SolidShape::Sphere;
    Vec3 size{1.0f};     // a box's full extents
    float radius = 0.5f; // sphere, capsule, cylinder, cone; half of a triangle's thickness
    float length = 1.0f; // capsule (between the cap centres), cylinder, cone

    /// For meshes and hulls. Keep passing the same pointer: the GPU uploads a field when it first sees it.
    std::shared_ptr<const DistanceField> field;

    /// Any invertible scale, mirror or shear, applied to the shape before the pose. For a triangle, its corners.
    Mat3 stretch{1.0f};

    Pose pose;                  // as the step begins
    Vec3 velocity{0.0f};        // of the pose's origin, m/s
    Vec3 angularVelocity{0.0f}; // in world axes, rad/s
    int body = -1;              // among the step's, which then carries it; these velocities must agree
    /// With no `body`: one among the step's that only reports its load. The fluid moves just as it would without.
    int gauge = -1;
};

/// What carries solids, and is pushed by the fluid. With no inverse mass, it keeps its velocities and reports its load.
struct Body {
    Vec3 center{0.0f}; // of mass, or its pivot
    Vec3 velocity{0.0f};
    Vec3 spin{0.0f};
    float reach = 1.0f; // about as far as its surface is from its centre
    Vec3 inverseMass{0.0f};
    Mat3 inverseInertia{0.0f};
    Vec3 force{0.0f}; // all that is expected to act on it through the step, but for the fluid
    Vec3 torque{0.0f};
    float recentLoad = 0.0f; // N: the most that the fluid has lately put on it
    WetLayer layer{};        // as the last step left it
    bool jointed = false;
};

/// How a body lay in a liquid, on average through one step. Up is against gravity. It is measured only for a body that
/// can rise and sink.
struct Immersion {
    float volume = 0.0f;     // m³ that it displaced: a tenth too little at 6 spacings wide, and a third at 4
    float height = 0.0f;     // m above its centre, of the highest particle that wet it
    float topForce = 0.0f;   // N, of the pressure on its faces that look up
    float gapForce = 0.0f;   // N, of that on all its faces within three spacings of a solid that can bear it
    float layerForce = 0.0f; // N upward, of that on faces with one layer of particles between them and such a solid
    float slip = 0.0f;       // m/s, of the liquid over its surface
    int facing = -1;         // the body of such a solid, if it has one: the largest above or below, else the largest
};

/// What the fluid gave a body in one step, at and about its centre. The angular parts of a slender body's are as they
/// lay to its `Spine`, as if that had not moved.
struct Load {
    Vec3 impulse{0.0f};
    Vec3 angularImpulse{0.0f};
    Vec3 moment{0.0f}; // each part of the impulse × the time that was left
    Vec3 angularMoment{0.0f};
    float wetMass = 0.0f; // of the particles that touched it, summed over the substeps: its impedance × the step
    Immersion immersion{};
    WetLayer layer{}; // the heaviest of the step, with the carry of its end
    /// Seconds for which the body's force was held back as its layer left. `impulse` counts that as the fluid's.
    float timeUnforced = 0.0f;
};

/// A centred box that particles pass through.
struct Zone {
    enum class Kind : std::uint8_t {
        Meter,  // counts those that cross its XZ plane along -Y
        Drain,  // removes them
        Damper, // keeps pressure from speeding them past `mostSpeed`, as it sees them
    };

    Kind kind = Kind::Meter;
    Pose pose{};
    Vec3 size{1.0f};
    Vec3 velocity{0.0f};
    Vec3 angularVelocity{0.0f};
    float mostSpeed = 0.0f; // m/s
};

struct Surroundings {
    std::span<const Solid> solids{};
    std::span<const Body> bodies{};
    std::span<const Zone> zones{};
};

struct Effects {
    std::vector<Load> loads; // by body
    std::vector<int> passed; // particles, by zone
};

} // namespace tumble::fluid
