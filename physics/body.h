#pragma once

#include "core/base/spine.h"
#include "physics/body_def.h"
#include "physics/shapes/placed.h"

#include <span>
#include <string>

namespace tumble::physics {

inline constexpr float kMostSpin = 10000.0f;    // rad/s
inline constexpr float kShapelessRadius = 0.1f; // m: a body with no solid collider moves as a ball of this size
/// A body may get this deep, as a share of its size, before a sweep stops it: deeper than any contact rests, and short
/// of its middle.
inline constexpr float kStrayShare = 0.5f;

/// What a body's springs may do to it in the coming step.
struct Lunge {
    float distance = 0.0f; // off a straight path, m
    float phase = 0.0f;    // of its vibration, rad
};

struct Collider {
    Placed placed;                 // its origin is measured from the body's centre of mass, in world axes
    Aabb bounds;                   // world space
    Aabb swept;                    // where it may reach in this step
    std::uint32_t body = kNoIndex; // none: a free slot
    float spinRadius = 0.0f;       // turning the body by a radian moves its surface by at most this
    Lunge lunge;
    ColliderDef def;
};

/// A string keeps up to three indices inside itself, which spares most bodies a visit to the heap.
using IndexList = std::u32string;

/// What every stage of a step reads fills the first three cache lines. Only the solver goes further.
struct alignas(64) Body {
    static constexpr std::size_t kHotBytes = 192;

    Vec3 velocity{0.0f};
    Vec3 spin{0.0f};
    Vec3 moved{0.0f};  // in the last step
    Vec3 turned{0.0f}; // the same, as axis × angle
    Vec3 force{0.0f};
    float inverseMass = 0.0f;

    Vec3 center{0.0f}; // of mass
    Vec3 carry{0.0f};  // what rounding has left out of `center`, so that slow motion far from the origin adds up
    float mass = 0.0f;
    float innerRadius = 0.0f; // the least of its colliders'
    float outerRadius = 0.0f;
    float effort = 0.0f; // the substeps that its island lately needed
    float restTime = 0.0f;
    std::uint32_t island = kNoIndex;
    bool isotropic = true;
    bool alone = false; // it had no contact or joint in the last step
    bool frozen = false;
    bool speedCapped = false;
    Vec3 localCenter{0.0f};

    IndexList colliders;
    IndexList joints;

    Quat rotation = kNoRotation;
    Quat startRotation = kNoRotation; // before the last step
    Vec3 torque{0.0f};
    bool torqueFollows = false; // its spine, as that swings through the step
    Vec3 reaction{0.0f};        // acceleration at the end of the last step, less that of gravity and `force`
    Vec3 angularReaction{0.0f};
    Vec3 heldTurning{0.0f}; // the part of that which contacts and joints gave in the last substep
    Mat3 inertia{0.0f};     // in its own frame
    Mat3 inverseInertia{0.0f};
    float oblateness = 0.0f;   // if it is symmetric about its Y and not isotropic: (Iy - Ix) ÷ Ix
    float lopsidedness = 0.0f; // the square of the share by which a turn of one radian can change its inertia
    Vec3 restShift{0.0f};      // motion since it came to rest
    Vec3 restTurn{0.0f};
    std::uint32_t generation = 0;
    BodySettings settings;
    std::uint64_t tag = 0;

    Pose pose() const { return {center - rotation * localCenter, rotation}; }
    bool hasLocks() const { return glm::any(settings.lockPosition) || glm::any(settings.lockRotation); }
    /// Per world axis, with locks applied.
    Vec3 inverseMassAlongAxes() const { return inverseMass * Vec3(glm::not_(settings.lockPosition)); }
    /// In world axes at this rotation, with locks applied.
    Mat3 worldInverseInertia(Quat at) const;
    /// The angular momentum that it would have at this spin. Both are in world axes.
    Vec3 angularMomentumAt(Vec3 rate) const { return rotation * (inertia * (glm::conjugate(rotation) * rate)); }
    double kineticEnergy() const;
    bool precesses() const { return settings.gyroscopic && !isotropic && !glm::any(settings.lockRotation); }
    /// The angular acceleration of free flight, by Euler's equations.
    Vec3 precession() const;
    /// The angular acceleration that its contacts and joints may be expected to give it.
    Vec3 foreseenTurning() const;
    /// In world axes.
    Spine spine() const { return isotropic ? Spine{} : spineOf(worldInverseInertia(rotation)); }

    /// How far turning in the last step moved its surface beyond what a straight-line guess allows for.
    float swing() const
    {
        const float angle = glm::length(turned);
        return angle > 0.0f ? angle * (outerRadius - innerRadius) : 0.0f;
    }

    /// Whether the last step took it well off an expected move, by a blow or by spinning.
    bool strayedFrom(Vec3 expected) const
    {
        const float along = glm::dot(moved, expected) / (lengthSquared(expected) + 1e-30f);
        return glm::distance(std::clamp(along, 0.0f, 1.0f) * expected, moved) + swing() > kStrayShare * innerRadius;
    }

    bool isNearSpeedCap(float maxSpeed) const
    {
        return lengthSquared(velocity) > 0.81f * maxSpeed * maxSpeed ||
               lengthSquared(spin) > 0.81f * kMostSpin * kMostSpin;
    }

    /// Keeps the pose, and the velocity of every point.
    void computeMass(std::span<const Collider> all);
    /// Applies the locks, and sets the reactions to those of free flight.
    void setMotion(Vec3 newVelocity, Vec3 newSpin);
};

} // namespace tumble::physics
