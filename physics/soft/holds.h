#pragma once

#include "physics/soft/rig.h"
#include "physics/soft/soft_body.h"
#include "physics/soft/soft_world.h"

namespace tumble::physics {

/// The pins of one cloth or rope through a step. While the threads are solved, a pinned point has its share of the
/// body's inertia (mass splitting; Tonge, Benevolenski and Voroshilov, 2012), so a light rope lifts a heavy load.
class Pins {
public:
    Pins(SoftBody& soft, const Bodies& bodies, Rig& rig, float dt);

    /// Gives the points their anchors' motion and inertia. `left` is the share of the step that is still to come.
    void lend(Rig& rig, float h, float left);
    /// Passes on to the bodies what the points have been given since then, or since the last call.
    void repay(Rig& rig);
    /// A pin on a light body is a spring, which must still be drawn when the next step begins.
    void remember(Rig& rig) const;
    /// The mean velocity of the anchors, or of all points if there are none.
    Vec3 frame(Rig& rig) const;

private:
    struct Pin {
        SoftPoint* point = nullptr;
        Vec3* give = nullptr;
        std::uint32_t proxy = 0;
        Vec3 arm{0.0f};     // from the proxy's centre, as the step begins
        Vec3 offset{0.0f};  // of the point from its anchor then: the body did not move quite as its proxy did
        Vec3 closing{0.0f}; // the part of that which this step closes
        Vec3 velocity{0.0f};
        float lent = 0.0f;    // kg
        float sharers = 0.0f; // the pins on its body
    };

    std::vector<Pin> pins_;
    Vec3 mean_{0.0f};
};

/// A hand's hold on a point through a step.
class Grip {
public:
    Grip(SoftBody& soft, const SoftWorld::Hand& hand, const Bodies& bodies);
    void pull(float h);

private:
    SoftPoint& point_;
    Vec3 target_;
    Vec3 lead_; // moves smoothly from the point to the target
    float mostForce_;
};

} // namespace tumble::physics
