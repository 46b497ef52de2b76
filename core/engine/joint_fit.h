#pragma once

#include "core/engine/plan.h"

namespace tumble::engine {

/// Where the body at one end of a joint was authored, and where it is. The world is at the origin in both.
struct JointedBody {
    std::string carrier; // empty: the world
    Pose authored;
    Pose now;

    bool hasMoved() const;
};

/// How a joint that was made during a run differs from its plan, so as to hold its bodies where they were then.
class JointFit {
public:
    /// For a plan whose type or bodies are new. `earlier` is the fit that the joint had until now, if it existed.
    JointFit(const JointPlan& plan, const std::array<JointedBody, 2>& bodies, const JointFit* earlier);

    bool suits(const JointPlan& plan) const;
    physics::JointDef adjusted(const JointPlan& plan, bool lengthIsAsPlaced) const;

private:
    /// From the joint's place in the scene to its place in the run.
    static Pose travelOf(const std::array<JointedBody, 2>& bodies, const JointFit* earlier);

    physics::JointType type_;
    std::array<std::string, 2> carriers_;
    std::array<std::optional<Pose>, 2> shifts_; // of each frame within its body
    std::optional<float> length_;
};

} // namespace tumble::engine
