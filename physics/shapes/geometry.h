#pragma once

#include "core/base/result.h"
#include "core/base/triangle_mesh.h"

#include <memory>
#include <variant>
#include <vector>

namespace tumble::physics {

// Lengths are in metres. Round shapes are centred on the origin with their axis along Y.

struct Sphere {
    float radius = 0.5f;
};

struct Box {
    Vec3 size{1.0f}; // full extents
};

struct Capsule {
    float radius = 0.25f;
    float length = 1.0f; // between the cap centres
};

struct Cylinder {
    float radius = 0.5f;
    float length = 1.0f;
};

/// The tip is at +length / 2, the base at -length / 2.
struct Cone {
    float radius = 0.5f;
    float length = 1.0f;
};

/// Endless, and solid below y = 0. It has no mass, and belongs on a body that is not dynamic.
struct Plane {};

/// The convex hull of the points.
struct Hull {
    std::vector<Vec3> points;
};

/// Mass and inertia are those of the enclosed solid, or of the hull when the mesh encloses nothing.
struct Mesh {
    std::shared_ptr<const TriangleMesh> triangles;
    bool collideAsHull = false; // triangles collide with everything but planes and other triangles
};

using Geometry = std::variant<Sphere, Box, Capsule, Cylinder, Cone, Plane, Hull, Mesh>;

/// Geometry prepared for collision. It never changes, so bodies and copies of a world share it.
struct Shape;
using ShapePtr = std::shared_ptr<const Shape>;

/// `stretch` is any invertible linear map: scale, mirror or shear. The error gives the cause but not the place.
Result<ShapePtr> makeShape(const Geometry& geometry, const Mat3& stretch = Mat3(1.0f));

/// The properties of a solid of density 1 kg/m³.
struct MassProperties {
    float volume = 0.0f; // m³
    Vec3 center{0.0f};
    Mat3 inertia{0.0f}; // about the centre
};

MassProperties massProperties(const Shape& shape);
Aabb localBounds(const Shape& shape);

/// The faces of a shape that collides as a hull, for drawing. Empty for spheres, meshes and other kinds.
TriangleMesh hullSurface(const Shape& shape);

} // namespace tumble::physics
