#include "physics/shapes/placed.h"

#include <algorithm>

namespace tumble::physics {
namespace {

Feature boxFace(const Placed& box, Vec3 direction)
{
    const Vec3 local = direction * box.axes;
    const int axis = largestAxisOf(glm::abs(local));
    const Vec3 half = box.shape->bounds.max;
    const Vec3 u = box.axes[(axis + 1) % 3] * half[(axis + 1) % 3];
    const Vec3 v = box.axes[(axis + 2) % 3] * half[(axis + 2) % 3];
    Feature face;
    face.normal = local[axis] < 0.0f ? -box.axes[axis] : box.axes[axis];
    const Vec3 middle = box.origin + face.normal * half[axis];
    face.add(middle + u + v);
    face.add(middle - u + v);
    face.add(middle - u - v);
    face.add(middle + u - v);
    return face;
}

/// Of the faces at the farthest vertex, the one that faces most nearly along the direction.
Feature hullFace(const Placed& hull, Vec3 direction)
{
    const Polytope& polytope = hull.shape->polytope;
    const Vec3 local = direction * hull.axes;
    const Vec3 tip = polytope.support(local);
    const float tolerance = 1e-4f * (hull.shape->outerRadius + glm::length(tip));
    const Polytope::Face* best = &polytope.faces[indexOfGreatest(polytope.planes.size(), [&](std::size_t block) {
        const Polytope::FourFaces& four = polytope.planes[block];
        return four.heightOf(tip) > -tolerance ? four.normal.dot(local) : Four{} - kInfinity;
    })];
    Feature result;
    result.normal = hull.axes * best->normal;
    const std::uint32_t kept = std::min<std::uint32_t>(best->count, Feature::kCapacity);
    for (std::uint32_t i = 0; i < kept; ++i) {
        const std::uint32_t corner = kept == best->count ? i : i * best->count / Feature::kCapacity;
        result.add(hull.toWorld(polytope.vertices[polytope.corners[best->first + corner]]));
    }
    return result;
}

Feature capsuleFeature(const Placed& capsule, Vec3 direction)
{
    Feature result;
    const Vec3 middle = capsule.origin + capsule.rounding() * direction;
    if (capsule.kind == ShapeKind::Sphere) {
        result.add(middle);
    } else {
        result.add(middle + capsule.axes[1] * capsule.shape->round.halfLength);
        result.add(middle - capsule.axes[1] * capsule.shape->round.halfLength);
    }
    return result;
}

Feature roundFeature(const Placed& round, Vec3 direction)
{
    Feature result = round.shape->round.feature(direction * round.axes);
    result.normal = round.axes * result.normal;
    std::for_each_n(result.points.begin(), result.count, [&](Vec3& point) { point = round.toWorld(point); });
    return result;
}

Feature triangleFace(const Placed& triangle, Vec3 direction)
{
    const Mat3& corners = triangle.axes;
    const Vec3 normal = normalizeOr(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), direction);
    Feature result;
    result.normal = glm::dot(normal, direction) < 0.0f ? -normal : normal;
    for (int i = 0; i < 3; ++i) {
        result.add(triangle.origin + corners[i]);
    }
    return result;
}

/// Of a hull's vertices themselves. Turning its own box would give up to five times the volume.
Aabb hullBounds(const Placed& hull)
{
    const Mat3 rows = glm::transpose(hull.axes);
    Aabb box;
    for (int axis = 0; axis < 3; ++axis) {
        Four least = Four{} + kInfinity;
        Four most = -least;
        for (const FourVectors& four : hull.shape->polytope.points) {
            least = lesser(least, four.dot(rows[axis]));
            most = greater(most, four.dot(rows[axis]));
        }
        box.min[axis] = hull.origin[axis] + leastOf(least);
        box.max[axis] = hull.origin[axis] - leastOf(-most);
    }
    return box;
}

} // namespace

Vec3 Placed::coreSupport(Vec3 direction) const
{
    if (kind == ShapeKind::Sphere) {
        return origin;
    }
    const Vec3 local = direction * axes;
    switch (kind) {
    case ShapeKind::Capsule: return origin + axes[1] * std::copysign(shape->round.halfLength, local.y);
    case ShapeKind::Round: return toWorld(shape->round.support(local));
    case ShapeKind::Box: {
        const Vec3 half = shape->bounds.max;
        return toWorld(
            {std::copysign(half.x, local.x), std::copysign(half.y, local.y), std::copysign(half.z, local.z)});
    }
    case ShapeKind::Hull: return toWorld(shape->polytope.support(local));
    default: return origin + axes[largestAxisOf(local)];
    }
}

Feature Placed::feature(Vec3 direction) const
{
    // Each kind has its own function, so that the large result is built in place.
    switch (kind) {
    case ShapeKind::Sphere:
    case ShapeKind::Capsule: return capsuleFeature(*this, direction);
    case ShapeKind::Round: return roundFeature(*this, direction);
    case ShapeKind::Box: return boxFace(*this, direction);
    case ShapeKind::Hull: return hullFace(*this, direction);
    default: return triangleFace(*this, direction);
    }
}

Aabb Placed::bounds() const
{
    if (kind <= ShapeKind::Capsule) {
        const Vec3 reach = glm::abs(axes[1]) * shape->round.halfLength + rounding();
        return {origin - reach, origin + reach};
    }
    constexpr std::size_t kMostVertices = 64;
    if (kind == ShapeKind::Hull && shape->polytope.vertices.size() <= kMostVertices) {
        return hullBounds(*this);
    }
    return kind == ShapeKind::Plane ? shape->bounds : shape->bounds.transformed(axes, origin);
}

Aabb Placed::boundsIn(const Placed& frame) const
{
    Placed local = *this;
    local.axes = glm::transpose(frame.axes) * axes;
    local.origin = frame.toLocal(origin);
    return local.bounds();
}

} // namespace tumble::physics
