#pragma once

#include "core/engine/gap_reliefs.h"

namespace tumble::engine {

/// Lets joints, contacts and ropes feel the water on a body that is lighter than it. The fluid's stand-in for the body
/// has only a forecast of their force. They then meet the body with its wet layer as ballast, and what they add to the
/// forecast goes to the layer. A copy is a keyframe.
class WetLayers {
public:
    /// How a body's stand-in differs from it as a step begins.
    struct Lag {
        fluid::WetLayer layer{};
        Vec3 shift{0.0f};
        Vec3 turn{0.0f}; // axis × angle

        Quat rotation() const { return glm::normalize(Quat(1.0f, 0.5f * turn)); }
    };

    /// None for a body that is not light.
    std::optional<Lag> lagOf(physics::BodyId body) const;
    /// Takes a share off the forecast of what holds the body.
    void doubt(physics::Coupling world, physics::BodyId body, float share);
    /// After the fluid's step. Both go by its bodies.
    void follow(std::span<const GapReliefs::Share> bodies, std::span<const fluid::Load> loads);

    /// `step` steps cloth and rope, before the fluid.
    void aroundSofts(physics::World& world, float dt, const std::function<void()>& step);
    /// `step` steps the rigid world, after the fluid.
    void aroundBodies(physics::World& world, float dt, const std::function<void()>& step);

private:
    /// What cloth and rope do to a body.
    struct Pull {
        physics::Push forecast{}; // a force and a torque
        physics::Push growth{};   // of that, for the next step
        fluid::Twist planned{};   // the mean motion through the step that they count on
    };

    struct Wet {
        physics::BodyId body{};
        fluid::WetLayer layer{};
        Vec3 shift{0.0f};
        Vec3 turn{0.0f};
        std::optional<Pull> pull{};

        void owe(Vec3 impulse, Vec3 angularImpulse);
        void takePull(physics::Coupling world, const physics::Outlook& before, const physics::Outlook& after, float dt);
        void keepToPlan(physics::Coupling world, float dt);
    };

    struct Ballasted;

    std::vector<Ballasted> ballast(physics::World& world);

    std::map<std::uint32_t, Wet> layers_; // by the body's index
};

} // namespace tumble::engine
