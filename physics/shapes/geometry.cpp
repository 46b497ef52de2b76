#include "physics/shapes/mass.h"
#include "physics/shapes/shape.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kShapeTolerance = 1e-5f;

bool nearlyEqual(const Mat3& a, const Mat3& b)
{
    const auto close = [&](int i) { return glm::distance(a[i], b[i]) <= kShapeTolerance * glm::length(b[i]); };
    return close(0) && close(1) && close(2);
}

Result<Shape> roundShape(Round round)
{
    const bool capsule = round.profile == Round::Profile::Capsule;
    if (!(round.radius > 0.0f) || !(capsule ? round.halfLength >= 0.0f : round.halfLength > 0.0f)) {
        return Error{"the radius and the length must be greater than zero"};
    }
    Shape shape;
    shape.kind = ShapeKind::Round;
    const Mat3 metric = glm::transpose(round.stretch) * round.stretch;
    const float scale = glm::length(round.stretch[1]);
    const bool keepsAxis = std::abs(round.stretch[1].y) >= scale * (1.0f - 1e-7f) || round.halfLength == 0.0f;
    if (capsule && keepsAxis && nearlyEqual(metric, Mat3(metric[1][1]))) {
        shape.kind = round.halfLength == 0.0f ? ShapeKind::Sphere : ShapeKind::Capsule;
        round = {round.profile, round.radius * scale, round.halfLength * scale, Mat3(1.0f)};
    }
    shape.round = round;
    shape.mass = massOf(round);
    for (int axis = 0; axis < 3; ++axis) {
        shape.bounds.max[axis] = round.support(Mat3(1.0f)[axis])[axis];
        shape.bounds.min[axis] = round.support(-Mat3(1.0f)[axis])[axis];
    }
    shape.innerRadius = round.innerRadius();
    shape.outerRadius =
        shape.kind == ShapeKind::Round
            ? glm::length(glm::max(shape.bounds.max - shape.mass.center, shape.mass.center - shape.bounds.min))
            : round.radius + round.halfLength;
    return shape;
}

void measure(Shape& shape, const std::vector<Vec3>& vertices)
{
    shape.outerRadius = 0.0f;
    for (const Vec3& vertex : vertices) {
        shape.bounds.add(vertex);
        shape.outerRadius = std::max(shape.outerRadius, glm::distance(vertex, shape.mass.center));
    }
}

Shape polytopeShape(ShapeKind kind, Polytope polytope)
{
    Shape shape;
    shape.kind = kind;
    shape.mass = massOf(polytope.surface());
    measure(shape, polytope.vertices);
    for (const Polytope::Face& face : polytope.faces) {
        shape.innerRadius = std::min(shape.innerRadius, face.offset - glm::dot(face.normal, shape.mass.center));
    }
    shape.polytope = std::move(polytope);
    return shape;
}

Result<Shape> hullShape(std::span<const Vec3> points)
{
    Result<Polytope> hull = convexHull(points);
    if (!hull) {
        return hull.error();
    }
    return polytopeShape(ShapeKind::Hull, std::move(*hull));
}

struct Builder {
    Mat3 stretch;

    std::vector<Vec3> stretched(std::vector<Vec3> points) const
    {
        std::for_each(points.begin(), points.end(), [this](Vec3& point) { point = stretch * point; });
        return points;
    }

    Result<Shape> round(Round::Profile profile, float radius, float length) const
    {
        return roundShape({profile, radius, 0.5f * length, stretch});
    }

    Result<Shape> operator()(const Sphere& s) const { return round(Round::Profile::Capsule, s.radius, 0.0f); }
    Result<Shape> operator()(const Capsule& s) const { return round(Round::Profile::Capsule, s.radius, s.length); }
    Result<Shape> operator()(const Cylinder& s) const { return round(Round::Profile::Cylinder, s.radius, s.length); }
    Result<Shape> operator()(const Cone& s) const { return round(Round::Profile::Cone, s.radius, s.length); }
    Result<Shape> operator()(const Hull& hull) const { return hullShape(stretched(hull.points)); }

    Result<Shape> operator()(const Box& box) const
    {
        if (!glm::all(glm::greaterThan(box.size, Vec3(0.0f)))) {
            return Error{"each side of a box must be greater than zero"};
        }
        const Vec3 scale(stretch[0].x, stretch[1].y, stretch[2].z);
        if (nearlyEqual(stretch, diagonal(scale))) {
            return polytopeShape(ShapeKind::Box, boxPolytope(0.5f * box.size * glm::abs(scale)));
        }
        return hullShape(stretched(boxPolytope(0.5f * box.size).vertices));
    }

    Result<Shape> operator()(const Plane& /*plane*/) const
    {
        Shape shape;
        shape.kind = ShapeKind::Plane;
        shape.bounds = {Vec3(-kInfinity), Vec3(kInfinity)};
        shape.planeNormal = glm::normalize(glm::transpose(glm::inverse(stretch))[1]);
        return shape;
    }

    Result<Shape> operator()(const Mesh& mesh) const
    {
        if (!mesh.triangles || mesh.triangles->triangles.empty()) {
            return Error{"the mesh has no triangles"};
        }
        TriangleMesh source{stretched(mesh.triangles->vertices), mesh.triangles->triangles};
        const auto inRange = [&](const auto& t) { return std::max({t[0], t[1], t[2]}) < source.vertices.size(); };
        if (!std::all_of(source.triangles.begin(), source.triangles.end(), inRange) ||
            !std::all_of(source.vertices.begin(), source.vertices.end(), isFinite)) {
            return Error{"a triangle of the mesh has a corner that is missing or not a finite number"};
        }
        MassProperties mass = massOf(source, Overlaps::Possible);
        if (mesh.collideAsHull || mass.volume == 0.0f) {
            Result<Shape> hull = hullShape(source.vertices);
            if (hull) {
                mass = mass.volume == 0.0f ? hull->mass : mass;
                hull->mass = mass;
                measure(*hull, hull->polytope.vertices);
            }
            if (mesh.collideAsHull) {
                return hull;
            }
        }
        Shape shape;
        shape.kind = ShapeKind::Mesh;
        shape.mass = mass;
        measure(shape, source.vertices);
        shape.surface = Surface(std::move(source));
        return shape;
    }
};

} // namespace

Result<ShapePtr> makeShape(const Geometry& geometry, const Mat3& stretch)
{
    if (!std::isnormal(glm::determinant(stretch))) {
        return Error{"the scale must be finite and not zero"};
    }
    Result<Shape> shape = std::visit(Builder{stretch}, geometry);
    if (!shape) {
        return shape.error();
    }
    if (isConvex(shape->kind) && !(std::isnormal(shape->mass.volume) && std::isnormal(shape->mass.inertia[0][0]))) {
        return Error{"the shape is too large, too small or too thin to simulate"};
    }
    shape->load = shape->mass;
    return std::make_shared<const Shape>(std::move(*shape));
}

MassProperties massProperties(const Shape& shape)
{
    return shape.load;
}

Aabb localBounds(const Shape& shape)
{
    return shape.bounds;
}

TriangleMesh hullSurface(const Shape& shape)
{
    return shape.kind == ShapeKind::Hull ? shape.polytope.surface() : TriangleMesh{};
}

} // namespace tumble::physics
