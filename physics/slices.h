#pragma once

#include "physics/collision/contacts.h"
#include "physics/joints/joints.h"

namespace tumble::physics {

/// Each change of substep adds or takes a little of a swing's energy. So the substeps that slices bring are kept for a
/// while after the last that needed them.
struct SubstepFloor {
    int substeps = 0;
    float age = 0.0f; // s

    /// The least for the coming step: a multiple of its slices, and at least those `wanted`.
    int follow(int wanted, int slices, int affordable, float dt);
};

/// Contacts keep their directions through a step, which is wrong for a body that turns far in one. They are also looked
/// for along straight paths, which a spring may bend. So a small world then takes its step in slices, each with fresh
/// contacts. This makes them look like one step from outside.
class Slices {
public:
    struct Need {
        int count = 1; // a power of two
        int affordable = 1;
    };

    /// For a step of `dt`. Call it between the broad and the narrow phase.
    static Need needOf(const Bodies& bodies, const Contacts& contacts, const Joints& joints,
                       std::span<const Stride> strides, float dt);

    void open(int count, const Bodies& bodies, const Joints& joints);
    /// Only then may an island fall asleep, so that it keeps the loads of a whole step.
    bool atFirst() const { return done_ == 0; }
    /// After each slice. It gives the bodies their forces again, or after the last leaves the whole step's loads.
    void follow(Bodies& bodies, Contacts& contacts, Joints& joints);

private:
    struct Applied {
        std::uint32_t body;
        Vec3 force;
        Vec3 torque;
        Quat rotation;
        Vec3 spine; // if the torque follows it, else zero
    };

    /// A manifold as it last bore a load, and all that its pair has borne.
    struct Borne {
        Pair pair;
        Manifold manifold{};
        float impulse = 0.0f;
    };

    std::vector<Borne>::iterator placeOf(const Pair& pair);
    void noteContacts(const Contacts& contacts, const Bodies& bodies);
    void settleContacts(Contacts& contacts);

    int count_ = 1;
    int done_ = 0;
    std::vector<Applied> applied_;
    std::vector<JointLoads> jointLoads_; // sums, by the joint's index
    std::vector<Borne> borne_;           // in the order of their colliders
};

} // namespace tumble::physics
