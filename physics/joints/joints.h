#pragma once

#include "physics/bodies.h"

namespace tumble::physics {

inline constexpr int kMostJointRows = 7;

/// How a joint's bodies yield to it. Only an edit changes this.
struct Leverage {
    /// For each end: the angular acceleration per radian of swing that a newton of tension gives its body.
    std::array<float, 2> swingPerTension{};
    float lightness = 0.0f;       // the sum of the inverse masses
    float anchorLightness = 0.0f; // the same at the anchors, where the bodies can also turn
    float reach = 0.0f;           // from one centre of mass to the other, through the anchors
    float leastInverseMass = kInfinity;
    float mostAnchorLightness = 0.0f;
    bool branches = false; // a body has more than two joints
};

/// Means over a step.
struct JointLoads {
    Vec3 force{0.0f};
    Vec3 torque{0.0f};
    Vec2 sizes{0.0f}; // of those two at each moment. A rotor's pull turns, and its own mean may be nothing
    float motorForce = 0.0f;

    void add(const JointLoads& more, float share)
    {
        force += share * more.force;
        torque += share * more.torque;
        sizes += share * more.sizes;
        motorForce += share * more.motorForce;
    }
};

struct Joint {
    bool broken = false;
    JointDef def; // a free slot has no body a
    Leverage leverage{};
    std::uint32_t generation = 0;
    bool fresh = true;                             // not yet stepped
    float coordinate = 0.0f;                       // keeps count of whole turns; for a gear, how far it has slipped
    std::array<float, kMostJointRows> rowForces{}; // at the end of the last step
    JointLoads loads{};
    Vec2 earlierSizes{0.0f}; // what the earlier slices of this step have added to `loads.sizes`

    bool holds() const { return def.a && !broken; }
    bool isSpring() const { return holds() && def.type == JointType::Spring; }
    bool drives() const { return def.motor && def.motor->speed != 0.0f && def.motor->maxForce > 0.0f; }
};

/// Every joint, in slots that are reused.
class Joints {
public:
    JointId add(const JointDef& def, Bodies& bodies);
    void remove(std::uint32_t joint, Bodies& bodies);
    void set(std::uint32_t joint, const JointDef& def, Bodies& bodies);
    bool contains(JointId id) const;

    std::span<Joint> all() { return joints_; }
    std::span<const Joint> all() const { return joints_; }

    /// Broken ones count too.
    bool hasSprings() const { return springs_ > 0; }

    /// The bodies that each joint holds, for loops that need nothing else. Both are kNoIndex if it holds none.
    using Ends = std::pair<std::uint32_t, std::uint32_t>;
    std::span<const Ends> ends() const { return ends_; }
    /// Call once the solver has broken it.
    void noteBroken(std::uint32_t joint) { ends_[joint] = {kNoIndex, kNoIndex}; }

    /// For loops over all of them.
    [[gnu::always_inline]] void prefetchAhead(const Joint& joint) const
    {
        prefetchWhole(joints_[std::min<std::size_t>(&joint - joints_.data() + 12, joints_.size() - 1)]);
    }

    /// Whether a joint keeps these two bodies from colliding.
    bool shields(const Bodies& bodies, std::uint32_t a, std::uint32_t b) const;
    /// Wakes whatever is joined to the body.
    void wakePartners(std::uint32_t body, Bodies& bodies) const;

private:
    void attach(std::uint32_t joint, Bodies& bodies);
    void detach(std::uint32_t joint, Bodies& bodies);

    std::vector<Joint> joints_;
    std::vector<Ends> ends_;
    std::vector<std::uint32_t> free_;
    int springs_ = 0;
};

} // namespace tumble::physics
