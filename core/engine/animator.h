#pragma once

#include "core/engine/scene_binding.h"
#include "core/engine/scene_check.h"

#include <functional>

namespace tumble::engine {

/// Plays a scene's curves. A copy is a keyframe.
class Animator {
public:
    using Perform = std::function<Status(const Command&)>;

    /// Sets each number that a curve drives to its value at this time, but for poses. `perform` must change `scene`. A
    /// value that cannot be had is skipped, with one warning for its curve.
    void setNumbers(const scene::Scene& scene, double time, const Perform& perform, Warnings& warnings);
    /// Gives kinematic bodies the velocities that carry them along their curves through the coming step, so that they
    /// push what they meet. Returns whether one had to be put in its place first.
    bool steer(const scene::Scene& scene, const SceneBinding& binding, physics::World& world, double time, double dt);

private:
    std::set<std::string> warned_; // paths
    std::set<std::string> steered_;
};

/// An edit of the scene as it was authored, made to fit a run whose curves have changed some of its numbers since.
scene::Edit rebased(scene::Edit edit, const scene::Scene& running);

} // namespace tumble::engine
