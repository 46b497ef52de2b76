#include "physics/collision/separation.h"

#include <algorithm>
#include <optional>

namespace tumble::physics {
namespace {

Separation fromPlane(const Placed& a, const Placed& plane)
{
    const Vec3 up = plane.planeNormal();
    const Vec3 lowest = a.support(-up);
    return {-up, glm::dot(up, lowest - plane.origin), lowest};
}

Separation separateCapsules(const Placed& a, const Placed& b)
{
    const auto [coreA, coreB] = a.kind == ShapeKind::Sphere && b.kind == ShapeKind::Sphere
                                    ? std::pair(a.origin, b.origin)
                                    : nearestPoints(a.origin, a.axes[1] * a.shape->round.halfLength, b.origin,
                                                    b.axes[1] * b.shape->round.halfLength);
    const float length = glm::distance(coreA, coreB);
    const Vec3 normal = length > 1e-5f * a.rounding()
                            ? (coreB - coreA) / length
                            : normalizeOr(glm::cross(a.axes[1], b.axes[1]), a.axes[0]); // the cores cross
    return {normal, length - a.rounding() - b.rounding(), coreA + a.rounding() * normal};
}

/// Nothing when the centre is inside the box.
std::optional<Separation> sphereFromBox(const Placed& sphere, const Placed& box)
{
    const Vec3 local = box.toLocal(sphere.origin);
    const Vec3 toBox = glm::clamp(local, box.shape->bounds.min, box.shape->bounds.max) - local;
    const float length = glm::length(toBox);
    if (length <= 1e-6f * sphere.rounding()) {
        return std::nullopt;
    }
    const Vec3 normal = box.axes * (toBox / length);
    return Separation{normal, length - sphere.rounding(), sphere.origin + sphere.rounding() * normal};
}

/// The usual case, and an exact one: a's nearest point lies over a face of the polytope.
std::optional<Separation> overFace(const Placed& a, const Placed& polytope, float reach)
{
    const std::vector<Polytope::Face>& faces = polytope.shape->polytope.faces;
    Separation best;
    best.distance = -kInfinity;
    for (const Polytope::Face& face : faces) {
        const Vec3 inward = -(polytope.axes * face.normal);
        const Vec3 point = a.support(inward);
        const float distance = glm::dot(inward, polytope.origin - point) - face.offset;
        if (distance > best.distance) {
            best = {inward, distance, point};
        }
        if (distance > reach) {
            return best;
        }
    }
    // Deep inside, or near the face's border, a way out past an edge may be shorter.
    if (best.distance < -kGrazeShare * pairSize(a, polytope)) {
        return std::nullopt;
    }
    const Vec3 foot = polytope.toLocal(best.pointA + best.distance * best.normal);
    const Vec3 ownNormal = -best.normal * polytope.axes;
    const bool inside = std::all_of(faces.begin(), faces.end(), [&](const Polytope::Face& face) {
        return glm::dot(face.normal, foot) <= face.offset || glm::dot(face.normal, ownNormal) > 0.999999f;
    });
    return inside ? std::optional(best) : std::nullopt;
}

bool isPolytope(const Placed& shape)
{
    return shape.kind == ShapeKind::Box || shape.kind == ShapeKind::Hull;
}

} // namespace

std::pair<Vec3, Vec3> nearestPoints(Vec3 middleA, Vec3 halfA, Vec3 middleB, Vec3 halfB)
{
    const Vec3 between = middleB - middleA;
    const float aa = lengthSquared(halfA);
    const float bb = lengthSquared(halfB);
    const float ab = glm::dot(halfA, halfB);
    const float alongA = glm::dot(halfA, between);
    const float alongB = glm::dot(halfB, between);
    const auto clamped = [](float top, float bottom) {
        return bottom > 0.0f ? std::clamp(top / bottom, -1.0f, 1.0f) : 0.0f;
    };
    const float crossing = aa * bb - ab * ab;
    const float guess = crossing > 1e-6f * aa * bb ? clamped(alongA * bb - alongB * ab, crossing) : 0.0f;
    const float t = clamped(guess * ab - alongB, bb);
    const float s = clamped(t * ab + alongA, aa);
    return {middleA + s * halfA, middleB + t * halfB};
}

Separation separate(const Placed& a, const Placed& b, float reach)
{
    if (b.kind == ShapeKind::Plane) {
        return fromPlane(a, b);
    }
    if (a.kind > b.kind) {
        Separation result = separate(b, a, reach);
        result.pointA += result.distance * result.normal;
        result.normal = -result.normal;
        return result;
    }
    if (b.kind <= ShapeKind::Capsule) {
        return separateCapsules(a, b);
    }
    if (a.kind == ShapeKind::Box && b.kind == ShapeKind::Box) {
        return separateBoxes(a, b, reach);
    }

    constexpr std::size_t kMostFaces = 32;
    if (isPolytope(a) && isPolytope(b) &&
        std::max(a.shape->polytope.vertices.size(), b.shape->polytope.vertices.size()) <= kMostSatVertices) {
        return separatePolytopes(a, b, reach);
    }
    std::optional<Separation> quick;
    if (a.kind == ShapeKind::Sphere && b.kind == ShapeKind::Box) {
        quick = sphereFromBox(a, b);
    } else if (isPolytope(b) && b.shape->polytope.faces.size() <= kMostFaces) {
        quick = overFace(a, b, reach);
    }
    return quick ? *quick : separateByGjk(a, b, reach);
}

} // namespace tumble::physics
