#pragma once

#include "core/base/force_field.h"
#include "core/engine/scene_binding.h"

namespace tumble::engine {

/// Works out a scene's fields afresh for each step, so it follows every edit. A copy is a keyframe.
class FieldBinding {
public:
    /// Pushes the bodies for the step that is about to begin at `time`.
    void step(const scene::Scene& scene, const SceneBinding& binding, physics::World& world, double time);

    /// Those of the step that was last begun, for what else they act on. Thrusters are not among them.
    std::span<const ForceField> active() const { return active_; }

private:
    std::vector<ForceField> active_;
    std::map<std::string, float> exploded_; // the `start` at which each went off
};

/// The winds, attractors and vortices that act in the step that begins at `time`.
std::vector<ForceField> lastingFields(const scene::Scene& scene, const SceneBinding& binding,
                                      const physics::World& world, double time);

} // namespace tumble::engine
