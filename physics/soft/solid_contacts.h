#pragma once

#include "physics/soft/blend.h"
#include "physics/soft/rig.h"
#include "physics/soft/soft_body.h"

namespace tumble::physics {

/// The contacts of one cloth or rope with rigid colliders, through one step.
class SolidContacts {
public:
    /// `colliders` are those that may come near, in order. The rig gets the bodies that may be touched.
    SolidContacts(SoftBody& soft, std::span<const std::uint32_t> colliders, const Bodies& bodies, Rig& rig, float dt,
                  Jobs& jobs);

    /// Brings the solids to their proxies' poses.
    void follow(Rig& rig);
    /// Solids that yield come first, and the others last of all, so that nothing is pressed into a floor.
    void solveYielding(Rig& rig, float h);
    void solveFirm(Rig& rig, float h, Jobs& jobs);
    /// After every push of the substep.
    void noteSlip(Rig& rig, float h);
    void remember();

private:
    struct Solid {
        Placed start; // measured from its body's centre of mass
        Placed placed;
        std::uint32_t collider = 0;
        std::uint32_t body = 0;
        std::uint32_t proxy = kNoIndex;
        Vec3 velocity{0.0f};
        float sweep = 0.0f; // how fast turning can move its surface, m/s
        float friction = 0.0f;
    };

    /// The solid is taken as a plane, which is found afresh when the place has moved too far to trust it.
    struct Contact {
        Blend<3> place;
        std::uint32_t solid = 0;
        Vec3 normal{0.0f}; // out of the solid; like `seenAt`, in its frame
        Vec3 seenAt{0.0f};
        float seenGap = kInfinity;
        float trustSquared = 0.0f;
        SoftTouch touch;
    };

    void samplePoint(std::uint32_t point, float hurry, const BoxTree& tree, std::vector<Contact>& samples) const;
    void dropSunk(std::vector<Contact>& samples);
    void findSunk(const std::vector<Contact>& samples);
    void addPieces(const std::vector<Contact>& samples, float hurry);
    void recall(Rig& rig);
    float reachOf(const SoftPoint& point, const Solid& solid, float hurry) const;
    void look(Contact& contact, float reach, Vec3 ahead = Vec3(0.0f)) const;
    void push(const Blend<3>& place, Vec3 impulse, bool backed);
    void solve(Contact& contact, Rig& rig, float h, bool lookedAhead = false);

    SoftBody& soft_;
    float dt_;
    Shape shape_; // of a point
    std::vector<Solid> solids_;
    std::vector<Contact> contacts_; // in order of key, so those of points come first
    std::size_t pointContacts_ = 0;
    std::vector<std::uint32_t> yielding_;
    std::vector<std::pair<SoftPoint*, Vec3>> deferred_; // changes of velocity that wait for the firm solids
    /// By point: the normal and friction of something firm that it has just pressed on, or zero.
    std::vector<Vec4> backings_;
};

} // namespace tumble::physics
