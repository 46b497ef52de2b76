#pragma once

#include "core/base/math.h"

namespace tumble::fluid {

/// A velocity and a spin, at and about a body's centre.
struct Twist {
    Vec3 linear{0.0f};
    Vec3 angular{0.0f};
};

/// The particles that touch a body, taken as one rigid thing. A body that is lighter than they are moves as one with a
/// share of them. Everything is in world axes.
struct WetLayer {
    float share = 0.0f; // none for a heavy body, and then the rest means nothing
    float mass = 0.0f;
    Vec3 center{0.0f};  // from the body's
    Mat3 inertia{0.0f}; // about its own centre
    Twist carry{};      // the change of the body's motion that the particles have yet to be given

    /// The change of its motion under an impulse at and about the body's centre.
    Twist yieldTo(Vec3 impulse, Vec3 angularImpulse) const;
    /// How many times its own inertia the body has with its share of the layer, at least, whichever way it is moved.
    float heavinessOf(float bodyMass, const Mat3& bodyInertia) const;
};

} // namespace tumble::fluid
