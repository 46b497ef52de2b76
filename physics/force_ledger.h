#pragma once

#include "physics/world.h"

namespace tumble::physics {

enum class Cause : std::uint8_t { Weight, Contact, Friction, Joint, Field, Fluid, Soft, Damping, Hand };

struct Force {
    Cause cause = Cause::Weight;
    Vec3 force{0.0f};      // N
    Vec3 point{0.0f};      // world space
    std::uint64_t tag = 0; // of the other body, or of the joint
};

/// Accounts for one step of chosen bodies: how they accelerated, and what pushed them. It changes nothing in the world.
class ForceLedger {
public:
    /// Before anything pushes the bodies for the step.
    void open(const World& world, std::span<const BodyId> bodies, float dt);
    /// Puts down to this cause whatever has pushed them through a Coupling since the last call.
    void note(const World& world, Cause cause);

    // After the world's step. A body that was not chosen has neither.
    std::optional<Vec3> acceleration(const World& world, BodyId body) const;
    /// One Contact and one Friction for each body that it touches. None for a body that is not dynamic.
    std::vector<Force> forces(const World& world, BodyId body) const;

private:
    struct Account {
        BodyId body;
        Vec3 startVelocity;
        std::vector<Force> pushes{};
        Vec3 pushed{0.0f}; // by all of them
    };

    const Account* find(BodyId body) const;

    std::vector<Account> accounts_;
    float dt_ = 0.0f;
};

/// What each other body presses and rubs on this one with, over the last step, which took `dt`.
std::vector<Force> contactForces(const World& world, BodyId body, float dt);

/// About the body's centre of mass, in world axes, in kg·m²/s.
Vec3 angularMomentum(const World& world, BodyId body);

} // namespace tumble::physics
