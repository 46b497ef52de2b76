#pragma once

#include "physics/coupling.h"

namespace tumble::physics {

/// How far a body with ballast was turned from its course.
struct Departure {
    Vec3 impulse{0.0f}; // that went into the ballast
    Vec3 angularImpulse{0.0f};
    Vec3 shift{0.0f};
    Vec3 turn{0.0f}; // axis × angle
};

/// Wakes a dynamic body and makes it harder to move for a while, as the water on it does, but no heavier. Without that,
/// what holds a light bucket would take many seconds to find the weight of its water. Do not edit the world meanwhile.
class Ballast {
public:
    /// `factor` multiplies the body's mass and inertia.
    Ballast(World& world, BodyId body, float factor);

    /// Call it if the world is about to step. The body then moves as it would have without ballast, for as long as its
    /// contacts and joints give it what they last did.
    void keepCourse(float dt);
    /// Takes the ballast off. After a step, what its contacts and joints are expected to give it next takes on the
    /// share `learnt` of their change.
    Departure release(float learnt);

private:
    World& world_;
    BodyId id_;
    float factor_;
    float dt_ = 0.0f; // of the step, if there is one
    Vec3 velocity_;   // that it is expected to end with
    Vec3 spin_;
    glm::dvec3 center_{0.0};
    Quat rotation_ = kNoRotation;
    Vec3 reaction_; // these three as they were
    Vec3 angularReaction_;
    BodySettings settings_;
};

} // namespace tumble::physics
