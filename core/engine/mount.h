#pragma once

#include "core/engine/scene_binding.h"

namespace tumble::engine {

/// Where an object that rides on a body, or on none, is now.
struct RunMount {
    physics::BodyId body{};
    scene::Placement placement{};
    Vec3 velocity{0.0f};
    Vec3 angularVelocity{0.0f};
};

RunMount mountOf(const scene::Scene& scene, const scene::Object& object, const SceneBinding& binding,
                 const physics::World& world);

/// How much of the step that begins at `time` lies within a span of time, from 0 to 1.
float shareOfStep(float start, std::optional<float> duration, double time, double rate);

inline Vec3 axisLengths(const Mat3& stretch)
{
    return {glm::length(stretch[0]), glm::length(stretch[1]), glm::length(stretch[2])};
}

} // namespace tumble::engine
