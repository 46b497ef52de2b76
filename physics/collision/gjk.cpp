#include "physics/collision/separation.h"
#include "physics/collision/simplex.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// A point of a simplex, as weights of its corners.
struct Blend {
    std::array<double, 4> weights{};
    Vec3d point{0.0};
    double squared = std::numeric_limits<double>::infinity();

    void keepIfNearer(const Blend& other) { *this = other.squared < squared ? other : *this; }
};

Blend nearestOnLine(const Simplex& simplex, int i, int j)
{
    const Vec3d from = simplex.corners[i].point;
    const Vec3d along = simplex.corners[j].point - from;
    const double length = glm::dot(along, along);
    const double t = length > 0.0 ? std::clamp(-glm::dot(from, along) / length, 0.0, 1.0) : 0.0;
    Blend blend;
    blend.weights[i] = 1.0 - t;
    blend.weights[j] = t;
    blend.point = from + t * along;
    blend.squared = glm::dot(blend.point, blend.point);
    return blend;
}

Blend nearestOnTriangle(const Simplex& simplex, const std::array<int, 3>& index)
{
    const auto corner = [&](int i) { return simplex.corners[index[i % 3]].point; };
    const Vec3d normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const double area = glm::dot(normal, normal);
    Blend inside;
    Blend border;
    for (int i = 0; i < 3; ++i) {
        const double share = glm::dot(normal, glm::cross(corner(i + 1), corner(i + 2)));
        if (share > 0.0) {
            inside.weights[index[i]] = share / area;
        } else {
            border.keepIfNearer(nearestOnLine(simplex, index[(i + 1) % 3], index[(i + 2) % 3]));
        }
    }
    if (std::isfinite(border.squared)) {
        return border;
    }
    inside.point = normal * (glm::dot(normal, corner(0)) / area);
    inside.squared = glm::dot(inside.point, inside.point);
    return inside;
}

Blend nearestOnTetrahedron(const Simplex& simplex)
{
    Blend best;
    for (int apex = 0; apex < 4; ++apex) {
        const std::array<int, 3> face{(apex + 1) % 4, (apex + 2) % 4, (apex + 3) % 4};
        const Vec3d base = simplex.corners[face[0]].point;
        const Vec3d normal = glm::cross(simplex.corners[face[1]].point - base, simplex.corners[face[2]].point - base);
        const Vec3d rise = simplex.corners[apex].point - base;
        const double height = glm::dot(normal, rise);
        const bool flat = height * height <= 1e-22 * glm::dot(normal, normal) * glm::dot(rise, rise);
        if (flat || height * glm::dot(normal, base) >= 0.0) {
            best.keepIfNearer(nearestOnTriangle(simplex, face));
        }
    }
    return std::isfinite(best.squared) ? best : Blend{{0.25, 0.25, 0.25, 0.25}, Vec3d(0.0), 0.0};
}

/// The iteration only approaches the normal of a flat face against a curved one. Take the face's own if it is as good.
void snapToFlatFace(const Placed& a, const Placed& b, float tolerance, Separation& result)
{
    if (a.kind != ShapeKind::Round && b.kind != ShapeKind::Round) {
        return;
    }
    for (const Vec3 normal : {-b.feature(-result.normal).normal, a.feature(result.normal).normal}) {
        if (glm::dot(normal, result.normal) > 0.999f) {
            const float distance = glm::dot(normal, b.support(-normal) - a.support(normal));
            if (distance > result.distance - tolerance) {
                result.normal = normal;
                result.distance = distance;
                return;
            }
        }
    }
}

} // namespace

Vec3d Simplex::shrinkToNearest()
{
    const Blend nearest = count == 1   ? Blend{{1.0}, corners[0].point, 0.0}
                          : count == 2 ? nearestOnLine(*this, 0, 1)
                          : count == 3 ? nearestOnTriangle(*this, {0, 1, 2})
                                       : nearestOnTetrahedron(*this);
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        if (nearest.weights[i] > 0.0) {
            corners[kept] = corners[i];
            weights[kept++] = nearest.weights[i];
        }
    }
    count = kept;
    return nearest.point;
}

Vec3 Simplex::pointOnA() const
{
    Vec3d sum(0.0);
    for (int i = 0; i < count; ++i) {
        sum += weights[i] * Vec3d(corners[i].onA);
    }
    return sum;
}

// Gilbert, Johnson and Keerthi, 1988, on the shapes' cores.
Separation separateByGjk(const Placed& a, const Placed& b, float reach)
{
    constexpr int kMostIterations = 48;
    const float rounding = a.rounding() + b.rounding();
    const double tolerance = 1e-6 * std::min(a.shape->outerRadius, b.shape->outerRadius);
    Simplex simplex;
    simplex.add(differenceSupport(a, b, normalizeOr(b.center() - a.center(), {0.0f, 1.0f, 0.0f})));
    Vec3 normal(0.0f, 1.0f, 0.0f);
    double gap = -std::numeric_limits<double>::infinity(); // the widest that a direction has proved
    double upperBound = std::numeric_limits<double>::infinity();
    for (int iteration = 0;; ++iteration) {
        const Vec3d nearest = simplex.shrinkToNearest();
        const double length = glm::length(nearest);
        if (length <= tolerance) {
            gap = std::min(gap, 0.0);
            break;
        }
        const Vec3d direction = -nearest / length;
        const DifferencePoint next = differenceSupport(a, b, direction);
        if (const double proved = -glm::dot(direction, next.point); proved > gap) {
            gap = proved;
            normal = direction;
        }
        if (length - gap <= tolerance || gap - rounding > reach || length >= upperBound ||
            iteration == kMostIterations) {
            break;
        }
        upperBound = length;
        simplex.add(next);
    }

    Separation result{normal, static_cast<float>(gap), simplex.pointOnA()};
    if (gap <= 0.0) {
        const Penetration deepest = expandPolytope(a, b, simplex, tolerance);
        if (-deepest.depth >= gap - tolerance) {
            result = {deepest.normal, -deepest.depth, deepest.pointA};
        }
    }
    result.distance -= rounding;
    result.pointA += a.rounding() * result.normal;
    if (result.distance <= reach) {
        snapToFlatFace(a, b, static_cast<float>(10.0 * tolerance), result);
    }
    return result;
}

} // namespace tumble::physics
