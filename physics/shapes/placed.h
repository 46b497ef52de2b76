#pragma once

#include "physics/shapes/shape.h"

namespace tumble::physics {

/// A shape at a pose, or one triangle of a mesh.
struct Placed {
    const Shape* shape = nullptr;
    ShapeKind kind = ShapeKind::Sphere;
    Mat3 axes{1.0f}; // a triangle keeps its three corners here, measured from `origin`
    Vec3 origin{0.0f};

    Placed() = default;
    Placed(const Shape& source, const Pose& pose)
        : shape(&source), kind(source.kind), axes(glm::mat3_cast(pose.rotation)), origin(pose.position)
    {
    }

    Vec3 toWorld(Vec3 local) const { return origin + axes * local; }
    Vec3 toLocal(Vec3 world) const { return (world - origin) * axes; }
    Vec3 planeNormal() const { return axes * shape->planeNormal; }
    Vec3 center() const
    {
        return kind == ShapeKind::Triangle ? toWorld(Vec3(1.0f / 3.0f)) : toWorld(shape->mass.center);
    }

    Placed moved(Vec3 offset) const
    {
        Placed result = *this;
        result.origin += offset;
        return result;
    }

    Placed triangle(std::uint32_t index) const
    {
        const std::array<Vec3, 3> corners = shape->surface.corners(index);
        Placed result = *this;
        result.kind = ShapeKind::Triangle;
        result.axes = Mat3(toWorld(corners[0]), toWorld(corners[1]), toWorld(corners[2]));
        result.origin = Vec3(0.0f);
        return result;
    }

    /// Spheres and capsules are a core, a point or a line, grown by this radius. Other shapes are all core.
    float rounding() const { return kind <= ShapeKind::Capsule ? shape->round.radius : 0.0f; }
    Vec3 coreSupport(Vec3 direction) const;

    /// The farthest point along a unit direction.
    Vec3 support(Vec3 direction) const { return coreSupport(direction) + rounding() * direction; }
    Feature feature(Vec3 direction) const;

    Aabb bounds() const;
    /// The bounds in another shape's frame.
    Aabb boundsIn(const Placed& frame) const;
};

/// The length by which a pair's tolerances are scaled.
inline float pairSize(const Placed& a, const Placed& b)
{
    return std::min(a.shape->innerRadius, b.shape->innerRadius);
}

} // namespace tumble::physics
