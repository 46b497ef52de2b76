#pragma once

#include "physics/bodies.h"
#include "physics/solver/lanes.h"

namespace tumble::physics {

/// What the contact solver reads and writes, laid out for 16-byte loads.
struct alignas(64) Motion {
    alignas(16) Vec3 velocity{0.0f};
    alignas(16) Vec3 spin{0.0f};
    alignas(16) Vec3 moved{0.0f}; // since the step began
    alignas(16) Vec3 turned{0.0f};
};

struct Rates {
    alignas(16) Vec3 linear{0.0f};
    alignas(16) Vec3 angular{0.0f};
};

/// The rest of a body's state during a step, laid out likewise.
struct alignas(64) Mover {
    Quat rotation = kNoRotation;
    alignas(16) Vec3 jointTurn{0.0f}; // the change of spin that joints gave in the last substep
    Rates unheld;                     // the velocities without this substep's contact impulses
    Rates before;                     // the velocities when this substep began
    Rates lastChange;                 // over the substep before this one
    Rates kick;                       // from gravity and applied forces, per substep
    float linearKeep = 1.0f;          // what damping leaves, per substep
    float angularKeep = 1.0f;
    float precesses = 0.0f;  // 1 or 0
    float oblateness = 0.0f; // of a body that is symmetric about its Y: (Iy - Ix) ÷ Ix; else zero
    float lopsidedness = 0.0f;
    Vec3 weighedAt{0.0f}; // how far it had turned when its weight was found
};

/// How a body yields to an impulse, in world axes and with its locks applied.
struct Weight {
    Vec3 inverseMass{0.0f};
    Mat3 inverseInertia{0.0f};
};

/// The bodies that are being stepped together, by the leapfrog method: within a step, velocities run half a substep
/// behind positions. That makes flight under gravity exact, and keeps the energy of swinging things.
class Movers {
public:
    static constexpr std::uint32_t kFixed = 0; // the slot that stands for everything that does not move

    void clear();
    std::uint32_t add(std::uint32_t body);
    std::size_t size() const { return bodies_.size(); }
    /// `kick` and `drift` take the slots in blocks of kLanes.
    std::size_t blocks() const { return (size() + kLanes - 1) / kLanes; }
    /// Makes room for what was added.
    void allocate();

    Motion* motions() { return motions_.data(); }
    Motion& motion(std::uint32_t slot) { return motions_[slot]; }
    const Motion& motion(std::uint32_t slot) const { return motions_[slot]; }
    Mover& operator[](std::uint32_t slot) { return movers_[slot]; }
    const Mover& operator[](std::uint32_t slot) const { return movers_[slot]; }
    const Weight& weight(std::uint32_t slot) const { return weights_[slot]; }
    std::uint32_t bodyOf(std::uint32_t slot) const { return bodies_[slot]; }

    void begin(std::uint32_t slot, const Body& body, Vec3 gravity, float h);
    /// A long body's weight goes out of date as it turns. Pushed by the old one, it could gain energy without bound.
    bool needsReweighing(std::uint32_t slot) const
    {
        constexpr float kMostError = 0.15f;
        const Mover& mover = movers_[slot];
        return mover.lopsidedness * lengthSquared(motions_[slot].turned - mover.weighedAt) > kMostError * kMostError;
    }
    void reweigh(std::uint32_t slot, const Body& body, float h);
    /// Adds outside forces, and repeats the last substep's contact impulses as this one's first guess.
    void kick(std::size_t firstBlock, std::size_t endBlock, const Bodies& bodies, float h);
    void drift(std::size_t firstBlock, std::size_t endBlock, float h);
    /// False, with the body untouched, if the result is not finite.
    bool finish(std::uint32_t slot, Body& body, float h) const;

    /// Changes the velocities by an impulse that is not a contact's, and so is not repeated.
    void push(std::uint32_t slot, Vec3 linear, Vec3 angular)
    {
        motions_[slot].velocity += linear;
        motions_[slot].spin += angular;
        movers_[slot].unheld.linear += linear;
        movers_[slot].unheld.angular += angular;
    }

    void pushByJoint(std::uint32_t slot, Vec3 linear, Vec3 angular)
    {
        push(slot, linear, angular);
        movers_[slot].jointTurn += angular;
    }

private:
    std::vector<std::uint32_t> bodies_;
    std::vector<Motion> motions_;
    std::vector<Mover> movers_;
    std::vector<Weight> weights_;
};

/// Turns a rotation by axis × angle.
[[gnu::always_inline]] inline Quat turnedBy(Quat rotation, Vec3 turn)
{
    // A series for tan(θ/2)/θ: exact to rounding for the angle of a substep, and free of any library's sine.
    const float squared = lengthSquared(turn);
    const Vec3 half =
        turn * (0.5f + squared * (1.0f / 24.0f + squared * (1.0f / 240.0f + squared * (17.0f / 40320.0f))));
    const Quat turned = Quat(1.0f, half) * rotation;
    return turned * (1.0f / std::sqrt(glm::dot(turned, turned)));
}

} // namespace tumble::physics
