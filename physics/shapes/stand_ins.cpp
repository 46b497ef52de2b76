#include "physics/shapes/stand_ins.h"

#include "physics/shapes/mass.h"
#include "physics/shapes/shape.h"

#include <algorithm>

namespace tumble::physics {
namespace {

float areaOf(const Polytope& polytope)
{
    float area = 0.0f;
    const std::vector<Vec3>& at = polytope.vertices;
    for (const auto& [a, b, c] : polytope.surface().triangles) {
        area += 0.5f * glm::length(glm::cross(at[b] - at[a], at[c] - at[a]));
    }
    return area;
}

/// Over all directions, the mean shadow of a convex solid is a quarter of its area (Cauchy).
float exposureOf(const std::vector<PosedShape>& pieces)
{
    std::vector<Vec3> corners;
    float apart = 0.0f;
    for (const auto& [shape, pose] : pieces) {
        apart += areaOf(shape->polytope);
        for (const Vec3& corner : shape->polytope.vertices) {
            corners.push_back(pose.toWorld(corner));
        }
    }
    const Result<Polytope> whole = convexHull(corners);
    return whole ? std::min(areaOf(*whole) / apart, 1.0f) : 1.0f;
}

/// No volume for a flat sheet.
MassProperties stretchedMassOf(TriangleMesh solid, const Mat3& stretch)
{
    for (Vec3& vertex : solid.vertices) {
        vertex = stretch * vertex;
    }
    const MassProperties enclosed = massOf(solid, Overlaps::Possible);
    const Result<Polytope> hull = enclosed.volume > 0.0f ? Error{} : convexHull(solid.vertices);
    return hull ? massOf(hull->surface()) : enclosed;
}

MassProperties seenFrom(const Pose& pose, const MassProperties& mass)
{
    const Mat3 axes = glm::mat3_cast(pose.rotation);
    return {mass.volume, pose.toLocal(mass.center), glm::transpose(axes) * mass.inertia * axes};
}

} // namespace

Result<std::vector<PosedShape>> makeStandIns(const TriangleMesh& solid, std::span<const StandIn> standIns,
                                             const Mat3& stretch)
{
    std::vector<PosedShape> pieces;
    Error failure{"there is nothing to collide with"};
    for (const auto& [geometry, pose] : standIns) {
        const Mat3 axes = glm::mat3_cast(pose.rotation);
        // An even scale is the same in every frame, and must stay exact for a box to remain a box.
        const bool even = stretch == Mat3(stretch[0][0]);
        if (const Result<ShapePtr> made = makeShape(geometry, even ? stretch : glm::transpose(axes) * stretch * axes)) {
            pieces.push_back({*made, {stretch * pose.position, pose.rotation}});
        } else {
            failure = made.error();
        }
    }
    if (pieces.empty()) {
        return failure;
    }
    const MassProperties mass = stretchedMassOf(solid, stretch);
    const float exposure = pieces.size() > 1 ? exposureOf(pieces) : 1.0f;
    for (PosedShape& piece : pieces) {
        Shape shape = *piece.shape;
        shape.exposure = exposure;
        if (mass.volume > 0.0f) {
            shape.load = &piece == &pieces.front() ? seenFrom(piece.pose, mass) : MassProperties{};
        }
        piece.shape = std::make_shared<const Shape>(std::move(shape));
    }
    return pieces;
}

} // namespace tumble::physics
