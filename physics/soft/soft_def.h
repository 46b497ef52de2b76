#pragma once

#include "physics/body_def.h"

namespace tumble::physics {

using SoftId = Handle<struct SoftTag>;

/// A cloth or a rope at rest, in world space.
struct SoftLayout {
    std::vector<Vec3> points{};
    std::vector<TriangleMesh::Triangle> triangles{}; // none: a rope through the points in order
    std::uint32_t columns = 0;                       // of a woven rectangle, whose points run row by row

    bool isRope() const { return triangles.empty(); }
    bool operator==(const SoftLayout&) const = default;
};

/// What can be tuned without moving a point.
struct SoftSettings {
    float mass = 1.0f;            // kg
    float radius = 0.005f;        // half of its thickness, m
    float length = 0.0f;          // of a rope at rest, m; zero: as laid
    float stiffness = 500'000.0f; // pull ÷ strain: N for a rope, N per metre of width for a cloth
    float shear = 5.0f;           // of a weave, N/m
    float bending = 0.0001f;      // moment ÷ curvature: N·m² for a rope, N·m for a cloth
    float tearStrain = kInfinity;
    std::optional<float> pressure{}; // of the air in a closed cloth, above that outside, Pa
    float friction = 0.6f;
    float drag = 1.2f;
    float lift = 1.2f;
    bool selfCollision = true;

    bool operator==(const SoftSettings&) const = default;
};

struct SoftPin {
    std::uint32_t point = 0;
    BodyId body{};     // none: the world
    Vec3 anchor{0.0f}; // in the body's frame

    bool operator==(const SoftPin&) const = default;
};

struct SoftDef {
    SoftLayout layout{};
    SoftSettings settings{};
    std::vector<SoftPin> pins{};
};

/// What a liquid does to one point.
struct Wetting {
    Vec3 force{0.0f};
    float inertia = 0.0f; // kg, of the liquid that must move with it
};

/// What is not torn away: a cloth's triangles, or a rope's segments.
struct SoftPieces {
    std::vector<TriangleMesh::Triangle> triangles{};
    std::vector<std::array<std::uint32_t, 2>> segments{};
};

/// A rectangle centred in the XZ plane, facing +Y.
SoftLayout wovenRectangle(Vec2 size, glm::uvec2 resolution);

/// Equal segments along a path. Given more length than a straight path needs, it sags toward `down` as a catenary.
SoftLayout laidRope(const std::vector<Vec3>& path, std::uint32_t segments, float length, Vec3 down);

} // namespace tumble::physics
