#include "physics/collision/ray.h"

#include <algorithm>

namespace tumble::physics {
namespace {

using Vec3d = glm::dvec3;

/// Keeps the nearest place where a ray enters a surface.
struct Nearest {
    Vec3d origin;
    Vec3d direction;
    double distance;
    Vec3d normal{0.0}; // zero until it has met something

    Vec3d at(double t) const { return origin + t * direction; }

    void offer(double t, Vec3d outward)
    {
        if (t >= 0.0 && t <= distance && glm::dot(outward, direction) < 0.0) {
            distance = t;
            normal = outward;
        }
    }

    /// The surface where dot(scale × q, q) = level, with q measured from `center`, between two heights.
    void offerQuadric(Vec3d center, Vec3d scale, double level, double lowY, double highY)
    {
        const Vec3d from = origin - center;
        const double a = glm::dot(scale * direction, direction);
        const double b = glm::dot(scale * from, direction);
        const double c = glm::dot(scale * from, from) - level;
        if (b * b < a * c) {
            return;
        }
        const double t = c / (std::sqrt(b * b - a * c) - b); // the root at which it goes in, sound for a = 0 too
        if (at(t).y >= lowY && at(t).y <= highY) {
            offer(t, scale * (at(t) - center));
        }
    }

    void offerDisc(double y, double radius)
    {
        const double t = (y - origin.y) / direction.y;
        if (at(t).x * at(t).x + at(t).z * at(t).z <= radius * radius) {
            offer(t, {0.0, y, 0.0});
        }
    }
};

void castAtRound(const Round& round, Nearest& ray)
{
    const glm::dmat3 unstretch = glm::inverse(glm::dmat3(round.stretch));
    Nearest local{unstretch * ray.origin, unstretch * ray.direction, ray.distance};
    const double r = round.radius;
    const double h = round.halfLength;
    if (round.profile == Round::Profile::Cone) {
        local.offerQuadric({0.0, h, 0.0}, {1.0, -r * r / (4.0 * h * h), 1.0}, 0.0, -h, h);
    } else {
        local.offerQuadric(Vec3d(0.0), {1.0, 0.0, 1.0}, r * r, -h, h);
    }
    if (round.profile == Round::Profile::Capsule) {
        local.offerQuadric({0.0, h, 0.0}, Vec3d(1.0), r * r, h, h + 2.0 * r);
        local.offerQuadric({0.0, -h, 0.0}, Vec3d(1.0), r * r, -h - 2.0 * r, -h);
    } else {
        local.offerDisc(-h, r);
    }
    if (round.profile == Round::Profile::Cylinder) {
        local.offerDisc(h, r);
    }
    ray.offer(local.distance, local.normal * unstretch);
}

void castAtPolytope(const Polytope& polytope, Nearest& ray)
{
    double enter = -kInfinity;
    double leave = kInfinity;
    Vec3d normal(0.0);
    for (const Polytope::Face& face : polytope.faces) {
        const double height = glm::dot(Vec3d(face.normal), ray.origin) - face.offset;
        const double rate = glm::dot(Vec3d(face.normal), ray.direction);
        if (rate < 0.0 && -height / rate > enter) {
            enter = -height / rate;
            normal = face.normal;
        } else if (rate > 0.0) {
            leave = std::min(leave, -height / rate);
        } else if (rate == 0.0 && height > 0.0) {
            return;
        }
    }
    if (enter <= leave) {
        ray.offer(enter, normal);
    }
}

void castAtSurface(const Surface& surface, Nearest& ray)
{
    const auto inReach = [&](const Aabb& box) {
        return rayMeetsBox(ray.origin, ray.direction, static_cast<float>(ray.distance), box);
    };
    surface.tree.visit(inReach, [&](std::uint32_t index) {
        const std::array<Vec3, 3> corners = surface.corners(index);
        const Vec3d a = Vec3d(corners[0]) - ray.origin;
        const Vec3d b = Vec3d(corners[1]) - ray.origin;
        const Vec3d c = Vec3d(corners[2]) - ray.origin;
        // Neighbours compute the same volume for the edge that they share, so no ray slips between them.
        const auto [least, most] =
            std::minmax({glm::dot(ray.direction, glm::cross(a, b)), glm::dot(ray.direction, glm::cross(b, c)),
                         glm::dot(ray.direction, glm::cross(c, a))});
        const Vec3d normal = glm::cross(b - a, c - a);
        const double rate = glm::dot(normal, ray.direction);
        if (least >= 0.0 || most <= 0.0) {
            ray.offer(glm::dot(normal, a) / rate, rate > 0.0 ? -normal : normal);
        }
    });
}

} // namespace

std::optional<RayHit> castRayAt(const Placed& shape, Vec3 direction, float maxDistance)
{
    Nearest ray{shape.toLocal(Vec3(0.0f)), direction * shape.axes,
                std::min(maxDistance, std::numeric_limits<float>::max())};
    if (shape.kind <= ShapeKind::Round) {
        castAtRound(shape.shape->round, ray);
    } else if (shape.kind == ShapeKind::Mesh) {
        castAtSurface(shape.shape->surface, ray);
    } else if (shape.kind == ShapeKind::Plane) {
        const Vec3d up = shape.shape->planeNormal;
        ray.offer(-glm::dot(up, ray.origin) / glm::dot(up, ray.direction), up);
    } else {
        castAtPolytope(shape.shape->polytope, ray);
    }
    if (ray.normal == Vec3d(0.0)) {
        return std::nullopt;
    }
    return RayHit{static_cast<float>(ray.distance), shape.axes * Vec3(glm::normalize(ray.normal))};
}

} // namespace tumble::physics
