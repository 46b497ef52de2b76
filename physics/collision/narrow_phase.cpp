#include "physics/collision/narrow_phase.h"

#include "physics/collision/mesh_patches.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kReuseShare = 0.01f; // of a pair's size: how far it may move on one manifold

float combine(CombineRule rule, float a, float b)
{
    switch (rule) {
    case CombineRule::Min: return std::min(a, b);
    case CombineRule::Max: return std::max(a, b);
    case CombineRule::Average: return 0.5f * (a + b);
    case CombineRule::Multiply: return a * b;
    }
    return 0.0f;
}

/// Hands each old point's force to the nearest new point, so that the total survives any change of the points.
void inheritForces(const Manifold& old, Manifold& fresh)
{
    for (const Manifold::Point& before : old.points()) {
        Manifold::Point* nearest = fresh.storage.data();
        for (Manifold::Point& point : fresh.points().subspan(1)) {
            if (lengthSquared(point.anchorA - before.anchorA) < lengthSquared(nearest->anchorA - before.anchorA)) {
                nearest = &point;
            }
        }
        nearest->force += before.force;
        nearest->impulse += before.impulse; // a body may fall asleep before the solver gives it another
    }

    fresh.steadyForce += old.steadyForce;
    fresh.frictionForce += old.frictionForce;
    fresh.twistTorque += old.twistTorque;
    fresh.rollingTorque += old.rollingTorque;
}

/// Hides a deep overlap from the solver, which would turn it into speed. False if there is none.
bool setTangleAside(Manifold& manifold, bool justBorn)
{
    for (const Manifold::Point& point : manifold.points()) {
        manifold.tangle = std::max(manifold.tangle, -point.gap);
    }
    if (manifold.tangle < (justBorn ? 5.0f : 0.5f) * kGrazeShare * manifold.size) {
        manifold.tangle = 0.0f;
    }
    for (Manifold::Point& point : manifold.points()) {
        point.gap += manifold.tangle;
    }
    return manifold.tangle > 0.0f;
}

/// One pair during one step. It works around body a's centre of mass, which keeps the numbers small.
class Meeting {
public:
    Meeting(const Pair& pair, const Bodies& bodies, const WorldSettings& settings, float dt)
        : a_(bodies.colliders()[pair.colliderA]), b_(bodies.colliders()[pair.colliderB]), bodyA_(bodies[pair.bodyA]),
          bodyB_(bodies[pair.bodyB]), settings_(settings), dt_(dt), size_(pairSize(a_.placed, b_.placed)),
          between_(bodyB_.center - bodyA_.center + (bodyB_.carry - bodyA_.carry))
    {
    }

    bool senses() const { return deepestOverlap(a_.placed, b_.placed.moved(between_)).distance < 0.0f; }

    /// Keeps the manifolds of bodies that have barely moved, and updates only their gaps. That is quick, and it also
    /// keeps a tall stack from buckling: soft contacts that followed every hair of lean would feed it.
    bool reuse(Contact& contact, int count) const
    {
        const float allowed = kReuseShare * size_;
        if (!contact.reusable || dt_ * dt_ * lengthSquared(bodyA_.velocity - bodyB_.velocity) > allowed * allowed) {
            return false;
        }
        const Vec3 shift = bodyB_.moved - bodyA_.moved;
        contact.shifted += shift;
        contact.turnedA += bodyA_.turned;
        contact.turnedB += bodyB_.turned;
        const float swingA = lengthSquared(contact.turnedA) * bodyA_.outerRadius * bodyA_.outerRadius;
        const float swingB = contact.turnedB == Vec3(0.0f)
                                 ? 0.0f
                                 : lengthSquared(contact.turnedB) * bodyB_.outerRadius * bodyB_.outerRadius;
        if (lengthSquared(contact.shifted) + swingA + swingB > allowed * allowed) {
            return false;
        }
        for (int i = 0; i < count; ++i) {
            const Vec3 normal = contact[i].normal;
            const Vec3 acrossA = glm::cross(normal, bodyA_.turned);
            const Vec3 acrossB = glm::cross(normal, bodyB_.turned);
            for (Manifold::Point& point : contact[i].points()) {
                point.gap +=
                    glm::dot(normal, shift) + glm::dot(acrossB, point.anchorB) - glm::dot(acrossA, point.anchorA);
            }
        }
        return true;
    }

    /// Returns the number of manifolds.
    int collide(Pair& pair, Contact& contact, int oldCount, bool loaded) const
    {
        const Placed b = b_.placed.moved(between_);
        const Approach approach = approachOf(loaded);
        contact.shifted = contact.turnedA = contact.turnedB = Vec3(0.0f);
        // On a curved surface the contact point moves as soon as the body does.
        contact.reusable = a_.placed.kind >= ShapeKind::Box &&
                           lengthSquared(approach.travel) < kReuseShare * kReuseShare * size_ * size_;
        if (b.kind == ShapeKind::Mesh) {
            PatchSet found;
            findMeshPatches(a_.placed, b, approach, found);
            return adopt({found.patches.data(), static_cast<std::size_t>(found.count)}, contact, oldCount);
        }
        Patch patch;
        const float gap = findConvexPatch(a_.placed, b, approach, patch);
        if (patch.count == 0) {
            pair.clearance = gap - kMarginShare * size_;
            return 0;
        }
        Manifold fresh = manifoldOf(patch);
        if (oldCount > 0 && glm::dot(contact.first.normal, fresh.normal) > 0.9f) {
            inheritForces(contact.first, fresh);
        }
        contact.first = fresh;

        return 1;
    }

    /// Notes how hard the contact is for the solver.
    void rate(Pair& pair, const Contact& contact) const
    {
        pair.softness = (bodyA_.inverseMass + bodyB_.inverseMass) / size_;
        pair.rolls = contact.first.rollingArm > 0.0f;
        pair.bounces = contact.first.restitution > 0.0f;
        float force = 0.0f;
        pair.loaded = 0;
        pair.extraPoints = 0;
        for (int i = 0; i < pair.manifolds; ++i) {
            const float own = contact[i].totalForce();
            force += own;
            pair.loaded |= own > 0.0f ? 1 << i : 0;
            pair.extraPoints |= (contact[i].count - 1) << 2 * i;
        }
        // A lasting load counts in full within a few steps. A blow is over by then.
        const float ownWeight = (bodyA_.mass + bodyB_.mass) * std::max(glm::length(settings_.gravity), 1.0f);
        pair.load = std::min(force, 2.0f * (pair.load + ownWeight));
        // A heavy body can crush a light one within a step, before any force has been measured, and a sudden load
        // swings to twice its weight.
        const auto [light, heavy] = std::minmax(bodyA_.mass, bodyB_.mass);
        pair.threat = 0.0f;
        if (light > 0.0f && heavy > 4.0f * light) {
            const float speed = std::max(glm::dot(bodyA_.velocity - bodyB_.velocity, contact.first.normal), 0.0f);
            pair.threat = heavy * (2.0f * glm::length(settings_.gravity) + 0.25f * speed / dt_);
        }
    }

private:
    Approach approachOf(bool loaded) const
    {
        Vec3 velocity = bodyA_.velocity - bodyB_.velocity;
        float swing = glm::length(bodyA_.spin) * a_.spinRadius;
        if (b_.placed.kind >= ShapeKind::Plane) {
            velocity += glm::cross(bodyB_.spin, between_);
            swing += glm::length(bodyB_.spin) * a_.spinRadius;
        } else {
            swing += glm::length(bodyB_.spin) * b_.spinRadius;
        }
        const float push =
            glm::length(settings_.gravity + bodyA_.inverseMass * bodyA_.force - bodyB_.inverseMass * bodyB_.force);
        const float speed = glm::length(velocity);
        // A straight path says little about a pair that mostly closes by turning.
        const bool turning = dt_ * swing > kGrazeShare * size_ && swing > 4.0f * speed;
        return {dt_ * velocity, kMarginShare * size_ + dt_ * (speed + swing + dt_ * push), loaded || turning};
    }

    Manifold manifoldOf(const Patch& patch) const
    {
        const Material& first = a_.def.material;
        const Material& second = b_.def.material;
        Manifold manifold;
        manifold.normal = patch.normal;
        manifold.count = patch.count;
        manifold.friction = std::sqrt(first.friction * second.friction);
        manifold.restitution = combine(settings_.restitutionCombine, first.restitution, second.restitution);
        manifold.size = size_;
        // With a lead, b's anchors are where the meeting will be.
        const float leadGap = glm::dot(patch.lead, patch.normal);
        for (int i = 0; i < patch.count; ++i) {
            const auto& [onA, gap] = patch.points[i];
            manifold.storage[i] = {onA, onA + patch.lead + (gap - leadGap) * patch.normal - between_, gap, 0.0f, 0.0f};
        }
        const bool flatB =
            b_.placed.kind > ShapeKind::Round || b_.placed.shape->outerRadius > 4.0f * a_.placed.shape->outerRadius;
        if (a_.placed.kind <= ShapeKind::Round && flatB) {
            rollToMidStep(manifold);
        }
        if (const float resistance = std::max(first.rollingResistance, second.rollingResistance); resistance > 0.0f) {
            const auto radius = [&](const Body& body, Vec3 anchor) {
                return body.inverseMass > 0.0f ? std::abs(glm::dot(anchor, patch.normal)) : kInfinity;
            };
            manifold.rollingArm = resistance * std::min(radius(bodyA_, manifold.storage[0].anchorA),
                                                        radius(bodyB_, manifold.storage[0].anchorB));
        }
        return manifold;
    }

    /// An egg's contact point runs ahead as it rocks. Held where the step began, it would lag, and pump up the rocking.
    void rollToMidStep(Manifold& manifold) const
    {
        constexpr float kMostTurn = 0.4f; // rad; beyond it the straight-line guess is no better than none
        Vec3 turn = 0.5f * dt_ * (bodyA_.spin - bodyB_.spin);
        turn *= kMostTurn / std::max(glm::length(turn), kMostTurn);
        const Placed& shape = a_.placed;
        const Vec3 normal = manifold.normal;
        for (Manifold::Point& point : manifold.points()) {
            Vec3 advance(0.0f);
            if (shape.kind != ShapeKind::Round) {
                advance = glm::cross(turn, point.anchorA - shape.rounding() * normal);
            } else if (shape.shape->round.profile == Round::Profile::Capsule && shape.shape->round.halfLength == 0.0f) {
                const Vec3 next = shape.support(normal - glm::cross(turn, normal));
                advance = next + glm::cross(turn, next) - shape.support(normal);
            }
            advance -= normal * glm::dot(normal, advance);
            point.anchorA += advance;
            point.anchorB += advance;
        }
    }

    int adopt(std::span<const Patch> patches, Contact& contact, int oldCount) const
    {
        if (patches.empty()) {
            return 0;
        }
        std::array<Manifold, std::tuple_size_v<decltype(PatchSet::patches)>> fresh;
        auto* const end = std::transform(patches.begin(), patches.end(), fresh.data(),
                                         [this](const Patch& p) { return manifoldOf(p); });
        for (int i = 0; i < oldCount; ++i) {
            const auto unlikeness = [&](const Manifold& m) {
                const float gap = std::max(m.storage[0].gap, 0.0f);
                return glm::distance(m.normal, contact[i].normal) + gap / size_;
            };
            Manifold* heir = std::min_element(
                fresh.data(), end, [&](const Manifold& x, const Manifold& y) { return unlikeness(x) < unlikeness(y); });
            if (unlikeness(*heir) < 0.4f) {
                inheritForces(contact[i], *heir);
            }
        }
        contact.first = fresh[0];
        contact.others.assign(fresh.data() + 1, end);

        return static_cast<int>(patches.size());
    }

    const Collider& a_;
    const Collider& b_;
    const Body& bodyA_;
    const Body& bodyB_;
    const WorldSettings& settings_;
    float dt_;
    float size_;
    Vec3 between_; // from a's centre of mass to b's
};

} // namespace

void updateContact(Pair& pair, Contact& contact, const Bodies& bodies, const WorldSettings& settings, float dt)
{
    const Collider& a = bodies.colliders()[pair.colliderA];
    const Collider& b = bodies.colliders()[pair.colliderB];
    const int oldCount = std::exchange(pair.manifolds, 0);
    const bool wasTangled = std::exchange(pair.tangled, false);
    pair.sensed = false;
    pair.load = oldCount > 0 ? pair.load : 0.0f;
    pair.clearance = 0.0f;
    if (!a.swept.overlaps(b.swept)) {
        const Vec3 gaps = glm::max(a.bounds.min - b.bounds.max, b.bounds.min - a.bounds.max);
        pair.clearance = glm::length(glm::max(gaps, 0.0f)) - kMarginShare * pairSize(a.placed, b.placed);
        return;
    }
    const Meeting meeting(pair, bodies, settings, dt);
    if (a.def.sensor || b.def.sensor) {
        pair.sensed = meeting.senses();
        return;
    }
    const bool loaded = oldCount > 0 && contact.first.totalForce() > 0.0f;
    pair.manifolds =
        oldCount > 0 && meeting.reuse(contact, oldCount) ? oldCount : meeting.collide(pair, contact, oldCount, loaded);
    for (int i = 0; wasTangled && i < pair.manifolds; ++i) {
        if (setTangleAside(contact[i], oldCount == 0)) {
            pair.tangled = true;
            contact.reusable = false;
        }
    }
    if (pair.manifolds > 0) {
        meeting.rate(pair, contact);
    }
}

Separation deepestOverlap(const Placed& convex, const Placed& other)
{
    if (other.kind != ShapeKind::Mesh) {
        return isConvex(other.kind) ? separateByGjk(convex, other, 0.0f) : separate(convex, other);
    }
    Separation deepest;
    forTrianglesNear(convex, Vec3(0.0f), 0.0f, other, [&](std::uint32_t index) {
        const Separation found = separate(convex, other.triangle(index), 0.0f);
        deepest = found.distance < deepest.distance ? found : deepest;
    });
    return deepest;
}

} // namespace tumble::physics
