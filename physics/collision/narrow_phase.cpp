#include "physics/collision/narrow_phase.h"

#include "physics/collision/mesh_patches.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kReuseShare = 0.005f; // of a pair's size: how far it may move on one manifold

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

bool isAbovePlane(const Aabb& box, Vec3 up, Vec3 origin)
{
    return glm::dot(up, box.center() - origin) > 0.5f * glm::dot(glm::abs(up), box.size());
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
    }
    fresh.frictionForce += old.frictionForce;
    fresh.twistTorque += old.twistTorque;
    fresh.rollingTorque += old.rollingTorque;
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

    /// Moves the manifold along with the bodies, if they have barely moved against each other. A curved surface is
    /// never reused: its contact point does not move with the body.
    bool reuse(Contact& contact) const
    {
        const float allowed = kReuseShare * size_;
        if (a_.placed.kind < ShapeKind::Box || contact.wear > allowed) {
            return false;
        }
        const float radius = std::min(a_.placed.shape->outerRadius, b_.placed.shape->outerRadius);
        Manifold& manifold = contact.first;
        const Vec3 normal = bodyB_.turn * manifold.normal;
        const Mat3 turnA = glm::mat3_cast(bodyA_.turn);
        const Mat3 turnB = glm::mat3_cast(bodyB_.turn);
        float sinking = 0.0f;
        float sliding = 0.0f;
        for (Manifold::Point& point : manifold.points()) {
            point.anchorA = turnA * point.anchorA;
            point.anchorB = turnB * point.anchorB;
            const Vec3 across = between_ + point.anchorB - point.anchorA;
            const float gap = glm::dot(across, normal);
            sinking = std::max(sinking, std::abs(gap - point.gap));
            sliding = std::max(sliding, lengthSquared(across - gap * normal));
            point.gap = gap;
        }
        manifold.normal = normal;
        // The last term retires a manifold before rounding builds up in it.
        contact.wear += sinking + radius * glm::distance(bodyA_.turned, bodyB_.turned) + allowed / 256.0f;
        const Vec3 travel = dt_ * (bodyA_.velocity - bodyB_.velocity);
        return contact.wear < allowed && sliding < allowed * allowed && lengthSquared(travel) < allowed * allowed;
    }

    /// Returns the number of manifolds.
    int collide(Contact& contact, int oldCount, bool loaded) const
    {
        const Placed b = b_.placed.moved(between_);
        const Approach approach = approachOf(loaded);
        if (b.kind == ShapeKind::Mesh) {
            PatchSet found;
            findMeshPatches(a_.placed, b, approach, found);
            return adopt({found.patches.data(), static_cast<std::size_t>(found.count)}, contact, oldCount);
        }
        Patch patch;
        findConvexPatch(a_.placed, b, approach, patch);
        if (patch.count == 0) {
            return 0;
        }
        Manifold fresh = manifoldOf(patch);
        if (oldCount > 0 && glm::dot(contact.first.normal, fresh.normal) > 0.9f) {
            inheritForces(contact.first, fresh);
        }
        contact.first = fresh;
        contact.wear = patch.lead == Vec3(0.0f) ? 0.0f : kInfinity;
        return 1;
    }

    /// Notes how hard the contact is for the solver.
    void rate(Pair& pair, const Contact& contact) const
    {
        pair.softness = (bodyA_.inverseMass + bodyB_.inverseMass) / size_;
        pair.points = static_cast<std::uint8_t>(contact.first.count);
        pair.rolls = contact.first.rollingArm > 0.0f;
        pair.bounces = contact.first.restitution > 0.0f;
        pair.load = 0.0f;
        for (int i = 0; i < pair.manifolds; ++i) {
            pair.load += contact[i].totalForce();
        }
        // A heavy body can crush a light one within a step, before any force has been measured.
        const auto [light, heavy] = std::minmax(bodyA_.mass, bodyB_.mass);
        if (light > 0.0f && heavy > 4.0f * light) {
            const float speed = std::max(glm::dot(bodyA_.velocity - bodyB_.velocity, contact.first.normal), 0.0f);
            pair.load = std::max(pair.load, heavy * (glm::length(settings_.gravity) + 0.25f * speed / dt_));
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
        if (const float resistance = std::max(first.rollingResistance, second.rollingResistance); resistance > 0.0f) {
            const auto radius = [&](const Body& body, Vec3 anchor) {
                return body.inverseMass > 0.0f ? std::abs(glm::dot(anchor, patch.normal)) : kInfinity;
            };
            manifold.rollingArm = resistance * std::min(radius(bodyA_, manifold.storage[0].anchorA),
                                                        radius(bodyB_, manifold.storage[0].anchorB));
        }
        return manifold;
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
        contact.wear = patches.size() == 1 && patches[0].lead == Vec3(0.0f) ? 0.0f : kInfinity;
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
    pair.sensed = false;
    if (!a.swept.overlaps(b.swept) ||
        (b.placed.kind == ShapeKind::Plane && !isMoving(bodies.activity(pair.bodyB)) &&
         isAbovePlane(a.swept, b.placed.planeNormal(), bodies[pair.bodyB].center + b.placed.origin))) {
        return;
    }
    const Meeting meeting(pair, bodies, settings, dt);
    if (a.def.sensor || b.def.sensor) {
        pair.sensed = meeting.senses();
        return;
    }
    const bool loaded = oldCount > 0 && contact.first.totalForce() > 0.0f;
    pair.manifolds = oldCount == 1 && meeting.reuse(contact) ? 1 : meeting.collide(contact, oldCount, loaded);
    if (pair.manifolds > 0) {
        meeting.rate(pair, contact);
    }
}

Separation deepestOverlap(const Placed& convex, const Placed& other)
{
    if (other.kind != ShapeKind::Mesh) {
        return separate(convex, other, 0.0f);
    }
    Separation deepest;
    forTrianglesNear(convex, Vec3(0.0f), 0.0f, other, [&](std::uint32_t index) {
        const Separation found = separate(convex, other.triangle(index), 0.0f);
        deepest = found.distance < deepest.distance ? found : deepest;
    });
    return deepest;
}

} // namespace tumble::physics
