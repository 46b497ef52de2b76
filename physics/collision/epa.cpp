#include "physics/collision/simplex.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr int kMostPoints = 96;
constexpr int kMostFaces = 2 * kMostPoints;

/// A growing convex polytope inside a Minkowski difference.
class Expansion {
public:
    struct Face {
        std::array<int, 3> corners;
        Vec3d normal;
        double distance;
    };

    explicit Expansion(const Simplex& tetrahedron)
    {
        std::copy(tetrahedron.corners.begin(), tetrahedron.corners.end(), points_.begin());
        if (glm::dot(normalOf(0, 1, 2), points_[3].point - points_[0].point) > 0.0) {
            std::swap(points_[1], points_[2]);
        }
        addFace(0, 1, 2);
        addFace(0, 3, 1);
        addFace(1, 3, 2);
        addFace(2, 3, 0);
    }

    const Face& nearestFace() const
    {
        return *std::min_element(faces_.begin(), faces_.begin() + faceCount_,
                                 [](const Face& a, const Face& b) { return a.distance < b.distance; });
    }

    /// Replaces the faces that the point sees by a fan from it. False when it cannot grow any more.
    bool grow(const DifferencePoint& point, double tolerance)
    {
        if (pointCount_ == kMostPoints) {
            return false;
        }
        std::array<std::pair<int, int>, 3 * kMostFaces> horizon;
        auto* end = horizon.data();
        for (int f = faceCount_ - 1; f >= 0; --f) {
            if (glm::dot(faces_[f].normal, point.point) <= faces_[f].distance + 1e-3 * tolerance) {
                continue;
            }
            for (int i = 0; i < 3; ++i) {
                const std::pair edge(faces_[f].corners[i], faces_[f].corners[(i + 1) % 3]);
                if (auto* twin = std::find(horizon.data(), end, std::pair(edge.second, edge.first)); twin != end) {
                    *twin = *--end;
                } else {
                    *end++ = edge;
                }
            }
            faces_[f] = faces_[--faceCount_];
        }
        if (end == horizon.data() || faceCount_ + (end - horizon.data()) > kMostFaces) {
            return false;
        }
        points_[pointCount_++] = point;
        std::for_each(horizon.data(), end, [this](const auto& e) { addFace(e.first, e.second, pointCount_ - 1); });
        return true;
    }

    /// The point of shape a that maps to the foot of the origin on a face.
    Vec3 pointOnA(const Face& face) const
    {
        Simplex triangle;
        for (const int corner : face.corners) {
            triangle.add(points_[corner]);
        }
        triangle.shrinkToNearest();
        return triangle.pointOnA();
    }

private:
    Vec3d normalOf(int a, int b, int c) const
    {
        return glm::cross(points_[b].point - points_[a].point, points_[c].point - points_[a].point);
    }

    void addFace(int a, int b, int c)
    {
        const Vec3d normal = normalOf(a, b, c);
        const double length = glm::length(normal);
        faces_[faceCount_++] = length > 0.0
                                   ? Face{{a, b, c}, normal / length, glm::dot(normal, points_[a].point) / length}
                                   : Face{{a, b, c}, Vec3d(0.0, 1.0, 0.0), std::numeric_limits<double>::infinity()};
    }

    std::array<DifferencePoint, kMostPoints> points_;
    std::array<Face, kMostFaces> faces_;
    int pointCount_ = 4;
    int faceCount_ = 0;
};

/// A direction that leads out of the point, line or plane that the simplex spans.
Vec3 wayOut(const Simplex& simplex)
{
    if (simplex.count == 1) {
        return {0.0f, 1.0f, 0.0f};
    }
    const Vec3d along = glm::normalize(simplex.corners[1].point - simplex.corners[0].point);
    if (simplex.count == 2) {
        return perpendicular(along);
    }
    return glm::normalize(glm::cross(along, simplex.corners[2].point - simplex.corners[0].point));
}

} // namespace

Penetration expandPolytope(const Placed& a, const Placed& b, Simplex simplex, double tolerance)
{
    const Vec3 touching = simplex.pointOnA();
    while (simplex.count < 4) {
        const Vec3 direction = wayOut(simplex);
        const DifferencePoint ahead = differenceSupport(a, b, direction);
        const DifferencePoint behind = differenceSupport(a, b, -direction);
        const double rise = glm::dot(Vec3d(direction), ahead.point - simplex.corners[0].point);
        const double fall = glm::dot(Vec3d(direction), simplex.corners[0].point - behind.point);
        if (!(std::max(rise, fall) > tolerance)) {
            return {direction, 0.0f, touching}; // the difference is flat, like a point in a triangle
        }
        simplex.add(rise > fall ? ahead : behind);
    }

    Expansion polytope(simplex);
    Penetration best{{0.0f, 1.0f, 0.0f}, kInfinity, touching};
    for (;;) {
        const Expansion::Face face = polytope.nearestFace();
        const DifferencePoint next = differenceSupport(a, b, face.normal);
        const double depth = glm::dot(face.normal, next.point);
        if (depth < best.depth + tolerance) {
            best = {face.normal, static_cast<float>(depth), polytope.pointOnA(face)};
        }
        if (!(depth - face.distance > tolerance) || !polytope.grow(next, tolerance)) {
            return best;
        }
    }
}

} // namespace tumble::physics
