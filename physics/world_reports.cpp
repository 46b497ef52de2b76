#include "physics/joints/joint_geometry.h"
#include "physics/joints/springs.h"
#include "physics/world_parts.h"

#include <algorithm>

namespace tumble::physics {
namespace {

bool covers(Among among, const Bodies& bodies, std::uint32_t a, std::uint32_t b = kNoIndex)
{
    const bool moving = isMoving(bodies.activity(a)) || (b != kNoIndex && isMoving(bodies.activity(b)));
    return among == Among::All || moving == (among == Among::Moving);
}

/// Calls `visit(pair, contact)` for the pairs that no edit has voided since the last step.
template <class Visit>
void forPairs(const WorldState& world, Among among, const Visit& visit)
{
    const auto visitIfValid = [&](const Pair& pair, const Contact& contact) {
        if (covers(among, world.bodies, pair.bodyA, pair.bodyB) && !pair.isVoid(world.bodies)) {
            visit(pair, contact);
        }
    };
    for (std::size_t i = 0; i < world.contacts.touching().size(); ++i) {
        visitIfValid(world.contacts.touching()[i], world.contacts[i]);
    }
    const Contact none{};
    for (const Pair& pair : world.contacts.apart()) {
        visitIfValid(pair, none);
    }
}

/// Calls `visit(pair, manifold, point, gap)` for the points that touch or carry load, with the gap as the step left it.
template <class Visit>
void forTouchingPoints(const WorldState& world, Among among, const Visit& visit)
{
    forPairs(world, among, [&](const Pair& pair, const Contact& contact) {
        const Body& a = world.bodies[pair.bodyA];
        const Body& b = world.bodies[pair.bodyB];
        for (int i = 0; i < pair.manifolds; ++i) {
            for (const Manifold::Point& point : contact[i].points()) {
                const float gap = point.gap - contact[i].tangle + wideningOf(point, contact[i].normal, a, b);
                if (gap <= 0.0f || point.impulse > 0.0f) {
                    visit(pair, contact[i], point, gap);
                }
            }
        }
    });
    for (const auto& [pair, manifold] : world.contacts.parted()) {
        for (const Manifold::Point& point : manifold.points()) {
            if (point.impulse > 0.0f && covers(among, world.bodies, pair.bodyA, pair.bodyB) &&
                !pair.isVoid(world.bodies)) {
                visit(pair, manifold, point, 0.0f);
            }
        }
    }
}

/// Adding zero turns -0 into 0: instruction sets differ in which of the two a minimum gives.
void addNumbers(Hasher& hasher, std::initializer_list<Vec3> vectors, Vec4 more)
{
    std::array<Vec3, 12> numbers{};
    std::transform(vectors.begin(), vectors.end(), numbers.begin(), [](Vec3 v) { return v + 0.0f; });
    hasher.addAll(std::span(numbers).first(vectors.size()));
    hasher.add(more + 0.0f);
}

} // namespace

BodyState World::state(BodyId body) const
{
    if (!contains(body)) {
        return {};
    }
    const Body& own = parts_->bodies[body.index];
    const bool asleep = parts_->bodies.activity(body.index) == Activity::Asleep;
    return {own.pose(), own.center, own.velocity, own.spin, own.mass, asleep, own.frozen, own.island, own.tag};
}

JointState World::state(JointId joint) const
{
    return contains(joint) ? stateOf(parts_->joints.all()[joint.index], parts_->bodies) : JointState{};
}

std::span<const Event> World::events() const
{
    return parts_->events;
}

const StageTimes& World::stageTimes() const
{
    return parts_->times;
}

std::vector<BodyId> World::movingBodies() const
{
    std::vector<BodyId> found;
    for (std::uint32_t body = 0; body < parts_->bodies.size(); ++body) {
        if (isMoving(parts_->bodies.activity(body))) {
            found.push_back(parts_->bodies.idOf(body));
        }
    }
    return found;
}

Cells World::cells(std::size_t limit) const
{
    return parts_->broadPhase.cells(limit);
}

std::vector<ContactPoint> World::contactPoints(Among among) const
{
    const Bodies& bodies = parts_->bodies;
    std::vector<ContactPoint> found;
    forTouchingPoints(
        *parts_, among, [&](const Pair& pair, const Manifold& manifold, const Manifold::Point& point, float gap) {
            found.push_back({bodies.idOf(pair.bodyA), bodies.idOf(pair.bodyB),
                             bodies.colliders()[pair.colliderA].def.tag, bodies.colliders()[pair.colliderB].def.tag,
                             bodies[pair.bodyA].center + point.anchorA, manifold.normal, -gap, point.impulse});
        });
    return found;
}

std::vector<SensorOverlap> World::sensorOverlaps() const
{
    std::vector<SensorOverlap> found;
    forPairs(*parts_, Among::All, [&](const Pair& pair, const Contact& /*contact*/) {
        if (pair.sensed) {
            const Collider& a = parts_->bodies.colliders()[pair.colliderA];
            const Collider& b = parts_->bodies.colliders()[pair.colliderB];
            const Collider& visitor = a.def.sensor ? b : a;
            found.push_back({(a.def.sensor ? a : b).def.tag, parts_->bodies.idOf(visitor.body), visitor.def.tag});
        }
    });
    return found;
}

Statistics World::statistics(Among among) const
{
    const Bodies& bodies = parts_->bodies;
    Statistics counted;
    for (std::uint32_t body = 0; body < bodies.size(); ++body) {
        counted.bodies += bodies.activity(body) != Activity::Removed && covers(among, bodies, body) ? 1 : 0;
        counted.awakeBodies += isMoving(bodies.activity(body)) && among != Among::Still ? 1 : 0;
    }
    forPairs(*parts_, among, [&](const Pair& pair, const Contact& /*contact*/) {
        // An endless plane overlaps every box, so it counts only where it is near.
        const bool plane = bodies.colliders()[pair.colliderB].placed.kind == ShapeKind::Plane;
        counted.pairs += !plane || pair.manifolds > 0 ? 1 : 0;
    });
    forTouchingPoints(*parts_, among, [&](const Pair&, const Manifold&, const Manifold::Point&, float gap) {
        ++counted.contacts;
        counted.maxPenetration = std::max(counted.maxPenetration, -gap);
    });
    return counted;
}

Energy World::energy(Among among) const
{
    Energy total;
    for (std::uint32_t index = 0; index < parts_->bodies.size(); ++index) {
        if (!isDynamic(parts_->bodies.activity(index)) || !covers(among, parts_->bodies, index)) {
            continue;
        }
        const Body& body = parts_->bodies[index];
        total.kinetic += body.kineticEnergy();
        total.potential -= body.mass * glm::dot(glm::dvec3(parts_->settings.gravity), glm::dvec3(body.center));
    }
    for (const Joint& joint : parts_->joints.all()) {
        if (joint.isSpring() && covers(among, parts_->bodies, joint.def.a.index, joint.def.b.index)) {
            total.potential += energyIn(joint, parts_->bodies);
        }
    }
    return total;
}

void World::addTo(Hasher& hasher) const
{
    for (std::uint32_t index = 0; index < parts_->bodies.size(); ++index) {
        const Body& b = parts_->bodies[index];
        const Vec3 status(static_cast<float>(parts_->bodies.activity(index)), b.restTime, b.effort);
        addNumbers(hasher,
                   {b.center, b.carry, b.velocity, b.spin, b.reaction, b.angularReaction, b.heldTurning, status},
                   {b.rotation.x, b.rotation.y, b.rotation.z, b.rotation.w});
    }
    for (const Joint& joint : parts_->joints.all()) {
        const auto& f = joint.rowForces;
        addNumbers(hasher, {{f[0], f[1], f[2]}, {f[3], f[4], f[5]}},
                   {f[6], joint.coordinate, joint.broken ? 1.0f : 0.0f, 0.0f});
    }
    forPairs(*parts_, Among::All, [&](const Pair& pair, const Contact& contact) {
        for (int i = 0; i < pair.manifolds; ++i) {
            addNumbers(hasher, {contact[i].frictionForce, contact[i].rollingTorque},
                       {contact[i].normal, contact[i].totalForce()});
        }
    });
}

} // namespace tumble::physics
