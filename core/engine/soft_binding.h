#pragma once

#include "core/engine/scene_binding.h"
#include "core/engine/soft_plan.h"
#include "physics/soft/soft_world.h"

namespace tumble::engine {

/// Keeps cloth and rope in step with a scene. A copy is a keyframe.
class SoftBinding {
public:
    /// Follows a change to these objects, after the rigid binding has. One starts afresh if its layout has changed;
    /// all else is tuned as it runs.
    Status update(const scene::Scene& scene, const std::vector<std::string>& ids, SceneBinding& binding,
                  ShapeLibrary& library);
    /// Returns the keys of those that had to be stopped.
    std::vector<Key> step(physics::World& rigid, const physics::Surroundings& surroundings, float dt, Jobs& jobs);

    physics::SoftWorld& world() { return world_; }
    const physics::SoftWorld& world() const { return world_; }
    /// No id for a key that has no cloth or rope.
    physics::SoftId idOf(Key key) const;
    /// The keys of those that are torn.
    std::vector<Key> torn() const;
    /// Each with half of its thickness.
    std::vector<std::pair<physics::SoftId, float>> cloths() const;
    /// `last` is the frames of a step ago, if there are any.
    std::vector<SoftFrame> frames(const std::vector<SoftFrame>& last) const;

private:
    struct Soft {
        physics::SoftId id;
        scene::ObjectPtr object;
        scene::Placement placement;
        std::shared_ptr<const SoftPlan> plan;
    };

    physics::SoftWorld world_;
    std::map<Key, Soft> softs_;
};

} // namespace tumble::engine
