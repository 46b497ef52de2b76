#pragma once

#include "physics/world.h"

namespace tumble::physics {

struct WorldState;

/// What a body is given in one step, at and about its centre of mass: a blow as the step begins, and a load throughout.
struct Push {
    Vec3 impulse{0.0f};
    Vec3 angularImpulse{0.0f};
    Vec3 force{0.0f};
    Vec3 torque{0.0f};
    bool swings = false; // with a slender body's `Spine`, through the step

    /// The push that moves a body as a force that varies through the step would. `total` is that force's impulse, and
    /// `moment` weighs each part of it by the time that was left. The two angular ones are the same for a torque.
    static Push matching(Vec3 total, Vec3 moment, Vec3 angularTotal, Vec3 angularMoment, float dt);
};

/// How a body moves and yields, for a forecast of its next step.
struct Outlook {
    bool moves = false; // or may
    Vec3 center{0.0f};  // of mass, unless a joint holds it to the ground: then the pivot. The rest is at and about this
    Vec3 toCenterOfMass{0.0f};
    Vec3 velocity{0.0f};
    Vec3 spin{0.0f};
    float radius = 0.0f;
    Vec3 inverseMass{0.0f}; // along the world's axes
    Mat3 inverseInertia{0.0f};
    Vec3 force{0.0f}; // its weight, what has been applied, and what its contacts and joints gave it last
    Vec3 torque{0.0f};
    float mass = 0.0f;
    Mat3 inertia{0.0f}; // about its centre of mass
    bool jointed = false;
};

/// The room that a body's solid colliders take.
struct Bulk {
    float volume = 0.0f;   // m³. Where parts overlap, it counts each
    float height = 0.0f;   // m, of its top above its centre of mass
    bool hasParts = false; // more than one
};

/// The way into a world for what acts on its bodies at every step.
class Coupling {
public:
    explicit Coupling(World& world) : world_(world) {}

    /// The world's step. Where very many bodies touch, it asks `goesOn` after each substep, from any thread, and on a
    /// no leaves them where they have got to.
    void step(float dt, Jobs& jobs, const std::function<bool()>& goesOn) { world_.step(dt, jobs, goesOn); }
    /// Cheaper than the world's own forces, since it does not count as an edit. It wakes the body.
    void push(BodyId body, const Push& push);
    /// Scales what its contacts and joints are expected to give it.
    void scaleReaction(BodyId body, float factor);
    Outlook outlookOf(BodyId body) const;
    /// From its centre to its farthest point, or a long way for a plane.
    float radiusOf(BodyId body) const;
    /// `up` is a unit vector.
    Bulk bulkOf(BodyId body, Vec3 up) const;
    const WorldState& state() const;
    static const WorldState& stateOf(const World& world);

private:
    friend class Ballast;

    WorldState& changedState();

    World& world_;
};

} // namespace tumble::physics
