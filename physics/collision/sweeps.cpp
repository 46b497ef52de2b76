#include "physics/collision/sweeps.h"

#include "physics/collision/mesh_patches.h"
#include "physics/joints/springs.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// A body's rotation through the last step: a steady turn, and whatever else it takes to end where it did.
class Turning {
public:
    explicit Turning(const Body& body) : turned_(body.turned), end_(body.rotation), start_(body.rotation)
    {
        if (turned_ != Vec3(0.0f)) {
            start_ = body.startRotation;
            Quat rest = end_ * glm::conjugate(about(turned_) * start_);
            rest = rest.w < 0.0f ? -rest : rest;
            const Vec3 axis(rest.x, rest.y, rest.z);
            rest_ = normalizeOr(axis, Vec3(0.0f)) * 2.0f * std::atan2(glm::length(axis), rest.w);
        }
    }

    /// The turn from the pose at the end back to that at a fraction of the step.
    Quat backTo(float fraction) const
    {
        return about(fraction * rest_) * about(fraction * turned_) * start_ * glm::conjugate(end_);
    }

    /// At most how fast a point at unit distance moves along a direction, per step.
    float rateAlong(Vec3 direction) const
    {
        const float wobble = glm::length(rest_);
        return std::min(glm::length(glm::cross(turned_, direction)) + wobble * glm::length(turned_),
                        glm::length(turned_)) +
               wobble;
    }

private:
    static Quat about(Vec3 turn)
    {
        const float angle = glm::length(turn);
        return angle > 0.0f ? glm::angleAxis(angle, turn / angle) : kNoRotation;
    }

    Vec3 turned_;
    Vec3 rest_{0.0f};
    Quat end_;
    Quat start_;
};

/// A shape on its way through the last step.
struct Path {
    const Body& body;
    Placed end;  // measured from the body's centre of mass
    Vec3 center; // at the end
    float spinRadius;
    Turning turning{body};

    Placed at(float fraction) const
    {
        Placed placed = end;
        if (body.turned != Vec3(0.0f)) {
            const Mat3 turn = glm::mat3_cast(turning.backTo(fraction));
            placed.axes = turn * end.axes;
            placed.origin = turn * end.origin;
        }
        return placed.moved(center + (fraction - 1.0f) * body.moved);
    }
};

/// Conservative advancement (Mirtich, 1996). Gives `limit` if the shapes stay shallower than `depth` until then.
float firstDeepOverlap(const Path& a, const Path& b, float depth, float limit)
{
    constexpr int kMostIterations = 500;
    Separation now = separate(a.at(0.0f), b.at(0.0f));
    const float floor = std::min(now.distance - 0.3f * depth, -depth);
    float fraction = 0.0f;
    for (int i = 0; i < kMostIterations; ++i) {
        const float closing = glm::dot(now.normal, a.body.moved - b.body.moved) +
                              a.spinRadius * a.turning.rateAlong(now.normal) +
                              b.spinRadius * b.turning.rateAlong(now.normal);
        if (!(closing * (limit - fraction) > now.distance - floor)) {
            return limit;
        }
        fraction += (now.distance - floor) / closing;
        now = separate(a.at(fraction), b.at(fraction));
        if (now.distance < floor + 0.2f * depth) {
            break;
        }
    }
    return fraction;
}

float firstDeepOverlap(const Bodies& bodies, const Collider& first, const Collider& second, float limit)
{
    const bool inOrder = isConvex(first.placed.kind);
    const Collider& a = inOrder ? first : second;
    const Collider& b = inOrder ? second : first;
    const Body& bodyA = bodies[a.body];
    const Body& bodyB = bodies[b.body];
    const Path pathA{bodyA, a.placed, Vec3(0.0f), a.spinRadius};
    Path pathB{bodyB, b.placed, bodyB.center - bodyA.center, b.spinRadius};
    const float depth = kStrayShare * a.placed.shape->innerRadius;
    if (b.placed.kind != ShapeKind::Mesh) {
        return firstDeepOverlap(pathA, pathB, depth, limit);
    }
    const float margin = std::min(glm::length(bodyA.turned), 2.0f) * a.spinRadius +
                         std::min(glm::length(bodyB.turned), 2.0f) * b.spinRadius;
    forTrianglesNear(a.placed, bodyB.moved - bodyA.moved, margin, b.placed.moved(pathB.center),
                     [&](std::uint32_t index) {
                         pathB.end = b.placed.triangle(index);
                         limit = firstDeepOverlap(pathA, pathB, depth, limit);
                     });
    return limit;
}

/// A body that is set back against its springs must not keep the speed that they gave it as well.
void spend(Body& body, double energy)
{
    if (energy > 0.0) {
        const double kinetic = body.kineticEnergy();
        const auto kept = static_cast<float>(kinetic > energy ? std::sqrt(1.0 - energy / kinetic) : 0.0);
        body.setMotion(kept * body.velocity, kept * body.spin);
    }
}

} // namespace

void Sweeps::listStrays(std::span<const std::uint32_t> strays, const Bodies& bodies, const Contacts& contacts)
{
    strayed_.assign(bodies.size(), 0);
    stops_.clear();
    const auto add = [&](std::uint32_t body) {
        if (bodies.activity(body) == Activity::Awake && std::exchange(strayed_[body], 1) == 0) {
            stops_.push_back({body});
        }
    };
    std::for_each(strays.begin(), strays.end(), add);
    const bool anyDriven = std::any_of(bodies.moving().begin(), bodies.moving().end(),
                                       [&](std::uint32_t body) { return bodies.activity(body) == Activity::Driven; });
    // Nothing stops a kinematic bat, so whatever it swings near is swept instead.
    const auto addIfBatted = [&](std::uint32_t bat, std::uint32_t ball) {
        if (bodies.activity(bat) == Activity::Driven && bodies[bat].swing() > kStrayShare * bodies[ball].innerRadius) {
            add(ball);
        }
    };
    for (const std::span<const Pair> pairs : {contacts.touching(), contacts.apart()}) {
        for (const Pair& pair : pairs.first(anyDriven ? pairs.size() : 0)) {
            addIfBatted(pair.bodyA, pair.bodyB);
            addIfBatted(pair.bodyB, pair.bodyA);
        }
    }
}

void Sweeps::stopStrays(std::span<const std::uint32_t> strays, Bodies& bodies, const Joints& joints,
                        const BroadPhase& broadPhase, const Contacts& contacts, Jobs& jobs)
{
    listStrays(strays, bodies, contacts);
    jobs.forEach(stops_.size(), 8, [&](std::size_t i) {
        Stop& stop = stops_[i];
        const Body& body = bodies[stop.body];
        for (const std::uint32_t index : body.colliders) {
            const Collider& own = bodies.colliders()[index];
            Aabb path = own.bounds;
            path.add(Aabb{own.bounds.min - body.moved, own.bounds.max - body.moved});
            broadPhase.overlapping(path.expanded(std::min(glm::length(body.turned), 2.0f) * own.spinRadius),
                                   [&](std::uint32_t found) {
                                       const Collider& other = bodies.colliders()[found];
                                       if (own.def.sensor || other.def.sensor || !mayMeet(bodies, joints, own, other)) {
                                           return;
                                       }
                                       if (const float fraction = firstDeepOverlap(bodies, own, other, stop.fraction);
                                           fraction < stop.fraction) {
                                           stop = {stop.body, other.body, fraction};
                                       }
                                   });
        }
    });

    for (const Stop& stop : stops_) {
        if (stop.obstacle == kNoIndex) {
            continue;
        }
        Body& body = bodies[stop.body];
        Vec3 center = body.center + (stop.fraction - 1.0f) * body.moved;
        Quat turn = Turning(body).backTo(stop.fraction);
        if (strayed_[stop.obstacle] == 0) {
            // The obstacle goes on, and takes the body along.
            const Body& obstacle = bodies[stop.obstacle];
            const Quat onward = glm::conjugate(Turning(obstacle).backTo(stop.fraction));
            center = obstacle.center + onward * (center - obstacle.center - (stop.fraction - 1.0f) * obstacle.moved);
            turn = onward * turn;
        }
        const double stored = springEnergyOn(stop.body, joints, bodies);
        body.moved += center - body.center;
        body.center = center;
        body.rotation = glm::normalize(turn * body.rotation);
        if (body.precesses()) {
            // A spin about a rod's length would have far more energy about any other of its axes.
            body.setMotion(body.velocity, turn * body.spin);
        }
        spend(body, springEnergyOn(stop.body, joints, bodies) - stored);
        bodies.placeColliders(stop.body);
    }
}

} // namespace tumble::physics
