#pragma once

#include "core/engine/scene_binding.h"

namespace tumble::engine {

/// Copies a world's state into frames. What has not moved since the last frame is shared with it.
class Snapshots {
public:
    /// The next frame reads everything again. Call this after any change to the world but a step.
    void distrust() { trusted_ = false; }

    /// Sets the bodies, joints, counts, energy and extras of a frame whose `steps` is set.
    void fill(SimFrame& frame, const physics::World& world, const SceneBinding& binding, FrameExtras extras);

private:
    /// Sums over the part of the world that stands still.
    struct Still {
        physics::Statistics statistics;
        physics::Energy energy;
        std::shared_ptr<const std::vector<physics::ContactPoint>> contacts; // null until they are asked for
    };

    void readBodies(const physics::World& world, const std::vector<physics::BodyId>& ids,
                    const Pages<BodyFrame>* stepBefore);
    void readJoints(const physics::World& world, const SceneBinding& binding, const std::vector<physics::BodyId>& ids);
    void fillSums(SimFrame& frame, const physics::World& world, bool withContacts);
    void fillPeaks(SimFrame& frame, const physics::World& world);
    std::optional<Breach> findBreach(const SimFrame& frame, const physics::World& world, const PauseLimits& limits);

    bool trusted_ = false;
    std::int64_t steps_ = -2;
    Pages<BodyFrame> bodies_;
    Pages<physics::JointState> joints_;
    std::vector<physics::BodyId> moving_;
    std::vector<physics::BodyId> blending_; // their two poses differ, which lasts a frame longer than their motion
    Still still_;
    float topSpeed_ = 0.0f;
    PauseLimits passed_; // the limits that the last frame was beyond
};

} // namespace tumble::engine
