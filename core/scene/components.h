#pragma once

#include "core/base/math.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Units, ranges and meanings are in the property tables (tables.cpp). Values are as the file has them: SI units, angles
// in degrees, angular speeds in rad/s. File paths alone differ: in memory they are absolute.

namespace tumble::scene {

enum class ShapeType : std::uint8_t { Sphere, Box, Capsule, Cylinder, Cone, Plane, Hull, Mesh };
enum class MeshCollider : std::uint8_t {
    Auto,
    Hull,
    Decomposed,
    Triangles,
    Primitive,
    Box,
    Sphere,
    Capsule,
    Cylinder,
    None,
};
enum class MeshUnit : std::uint8_t { Auto, Metre, Centimetre, Millimetre, Inch };
enum class UpAxis : std::uint8_t { Y, Z };

/// Bit 0 is layer 1.
struct Layers {
    std::uint32_t bits = 1;

    bool operator==(const Layers&) const = default;
};

struct Shape {
    ShapeType type = ShapeType::Box;
    float radius = 0.5f;
    Vec3 size{1.0f};
    float length = 1.0f;
    std::vector<Vec3> points{};
    std::filesystem::path file{};
    MeshCollider collider = MeshCollider::Auto;
    MeshUnit unit = MeshUnit::Auto;
    UpAxis up = UpAxis::Y;
    bool sensor = false;
    Layers layers{1};
    Layers collidesWith{0xFFFFFFFF};
    std::string part{}; // of the file; empty: all of it
    float quality = 0.5f;
    int maxHulls = 32;

    bool isOnlyDrawn() const { return type == ShapeType::Mesh && collider == MeshCollider::None; }
    bool operator==(const Shape&) const = default;
};

enum class BodyType : std::uint8_t { Dynamic, Kinematic, Static };

struct Body {
    BodyType type = BodyType::Dynamic;
    std::optional<float> mass{};
    Vec3 velocity{0.0f};
    Vec3 angularVelocity{0.0f};
    float linearDamping = 0.0f;
    float angularDamping = 0.0f;
    bool gyroscopic = true;
    glm::bvec3 lockPosition{false};
    glm::bvec3 lockRotation{false};

    bool operator==(const Body&) const = default;
};

struct Material {
    float density = 1000.0f;
    float friction = 0.6f;
    float restitution = 0.0f;
    float rollingResistance = 0.0f;

    bool operator==(const Material&) const = default;
};

struct Look {
    std::optional<Vec3> color{}; // sRGB; none: the model's own, or a neutral one
    std::filesystem::path texture{};
    bool visible = true;
    // None: as the model or the named material has it.
    std::optional<float> metalness{};
    std::optional<float> roughness{};
    std::optional<float> opacity{};
    float glow = 0.0f;
    std::filesystem::path normalTexture{};

    bool operator==(const Look&) const = default;
};

enum class JointType : std::uint8_t { Ball, Hinge, Slider, Fixed, Cone, Gear, Distance, Spring };

struct Motor {
    float speed = 0.0f;
    float maxForce = 1000.0f;

    bool operator==(const Motor&) const = default;
};

/// `a` and `b` name objects that have a body, are part of one (see Scene::bodyOf), or have a static shape.
struct Joint {
    JointType type = JointType::Ball;
    std::string a{};
    std::string b{};              // empty: the world
    Vec3 axis{0.0f, 0.0f, 1.0f};  // never zero, but of any length
    std::optional<Vec3> axisB{};  // gear, in the joint object's frame; none: as `axis`
    std::optional<Vec2> limits{}; // low, high: degrees for a hinge or a cone's twist, otherwise metres
    std::optional<Motor> motor{};
    float swing = 45.0f;
    float ratio = -1.0f;
    Vec3 anchorA{0.0f};
    Vec3 anchorB{0.0f};
    std::optional<float> length{}; // none: as placed
    float stiffness = 100.0f;
    float damping = 0.0f;
    std::optional<float> breakForce{};
    std::optional<float> breakTorque{};
    bool collide = false;

    /// Whether limits and motor are about a length rather than an angle.
    bool isLinear() const
    {
        return type == JointType::Slider || type == JointType::Distance || type == JointType::Spring;
    }
    bool operator==(const Joint&) const = default;
};

struct Fluid {
    Vec3 size{1.0f};
    Vec3 velocity{0.0f};

    bool operator==(const Fluid&) const = default;
};

struct Emitter {
    float radius = 0.1f;
    float speed = 2.0f;
    float start = 0.0f;
    std::optional<float> duration{};

    bool operator==(const Emitter&) const = default;
};

struct Drain {
    Vec3 size{1.0f};

    bool operator==(const Drain&) const = default;
};

struct Meter {
    Vec2 size{1.0f};

    bool operator==(const Meter&) const = default;
};

/// A point of a cloth that is held where it is placed. A cloth made from a model counts its vertices with `x` alone.
struct Pin {
    int x = 0;
    int z = 0;
    std::string body{}; // empty: the world

    bool operator==(const Pin&) const = default;
};

struct Cloth {
    Vec2 size{2.0f};
    glm::ivec2 resolution{30};
    std::filesystem::path file{}; // used instead of the rectangle when there is one
    MeshUnit unit = MeshUnit::Auto;
    float mass = 1.0f;
    std::vector<Pin> pins{};
    float thickness = 0.01f;
    bool selfCollision = true;
    float stiffness = 500'000.0f;
    float shear = 5.0f;
    float bending = 0.0001f;
    std::optional<float> tearStrain{};
    std::optional<float> pressure{};
    float drag = 1.2f;
    float lift = 1.2f;

    bool operator==(const Cloth&) const = default;
};

struct Rope {
    Vec3 from{0.0f};
    Vec3 to{0.0f, -1.0f, 0.0f};
    std::vector<Vec3> through{};
    std::optional<float> length{}; // none: as laid
    int segments = 30;
    float mass = 1.0f;
    float radius = 0.01f;
    std::string attachFrom{}; // an id or "world"; empty: a free end
    std::string attachTo{};
    float stiffness = 2'000'000.0f;
    float bending = 0.001f;
    std::optional<float> breakForce{};
    float drag = 1.2f;

    bool operator==(const Rope&) const = default;
};

enum class FieldType : std::uint8_t { Wind, Attractor, Vortex, Explosion, Thruster };
enum class FieldRegion : std::uint8_t { Everywhere, Sphere, Box };

struct Field {
    FieldType type = FieldType::Wind;
    FieldRegion region = FieldRegion::Everywhere;
    Vec3 size{4.0f};
    Vec3 velocity{5.0f, 0.0f, 0.0f};
    float gusts = 0.0f;
    int seed = 1;
    float strength = 10.0f;
    float radius = 0.5f;
    float speed = 5.0f;
    float grip = 2.0f;
    Vec3 force{0.0f, 100.0f, 0.0f};
    float start = 0.0f;
    std::optional<float> duration{};

    bool operator==(const Field&) const = default;
};

enum class SdfMode : std::uint8_t { Auto, Solid, Shell };

struct Sdf {
    int resolution = 64;
    SdfMode mode = SdfMode::Auto;

    bool operator==(const Sdf&) const = default;
};

struct Camera {
    float fov = 50.0f;

    bool operator==(const Camera&) const = default;
};

enum class LightType : std::uint8_t { Sun, Point, Spot };

/// A sun and a spot shine along their local −Z.
struct Light {
    LightType type = LightType::Sun;
    Vec3 color{1.0f};
    float intensity = 1.0f;
    float sky = 1.0f;
    float range = 10.0f;
    float angle = 60.0f;

    bool operator==(const Light&) const = default;
};

/// What is measured and shown of an object while it runs. It never changes what happens.
struct Probe {
    std::vector<std::string> plots{}; // paths into the object's report, such as `position.y`
    bool velocity = false;
    bool forces = false;
    bool trail = false;
    std::optional<float> strobe{};

    bool operator==(const Probe&) const = default;
};

/// How a value gets to a key from the key before.
enum class Ease : std::uint8_t { Linear, Smooth, Jump };

struct CurveKey {
    double time = 0.0;
    double value = 0.0;
    Ease ease = Ease::Linear;

    bool operator==(const CurveKey&) const = default;
};

/// Drives one number over time, by its keys or, if it has none, by its formula.
struct Curve {
    std::string path{}; // within its object or the world, such as `joint.motor.speed`
    std::string formula{};
    std::vector<CurveKey> keys{}; // in order of time

    bool operator==(const Curve&) const = default;
};

using Animation = std::vector<Curve>;

enum class FluidType : std::uint8_t { Liquid, Sand };

struct FluidSettings {
    float spacing = 0.05f;
    float density = 1000.0f;
    float viscosity = 0.001f;
    float friction = 0.0f;
    float restitution = 0.0f;
    std::optional<int> substeps{}; // none: automatic
    FluidType type = FluidType::Liquid;
    float surfaceTension = 0.0f;
    float vorticity = 0.0f;
    float grainFriction = 0.65f;
    int maxParticles = 1'000'000;

    bool operator==(const FluidSettings&) const = default;
};

enum class CombineRule : std::uint8_t { Min, Max, Average, Multiply };

struct WorldSettings {
    Vec3 gravity{0.0f, -9.81f, 0.0f};
    float stepRate = 60.0f;
    int substeps = 4;
    bool sleep = true;
    float maxSpeed = 500.0f;
    CombineRule restitutionCombine = CombineRule::Min;
    FluidSettings fluid{};
    float airDensity = 1.2f;
    std::vector<std::string> plots{};
    Animation animation{};

    bool operator==(const WorldSettings&) const = default;
};

} // namespace tumble::scene
