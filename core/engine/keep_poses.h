#pragma once

#include "core/engine/sim_frame.h"
#include "core/scene/edit.h"

namespace tumble::engine {

/// `wanted`, but with the old numbers where the two agree up to the rounding of numbers as large as `scale`.
Vec3 revised(Vec3 old, Vec3 wanted, float scale = 1.0f);

/// The object at a pose in world space, under a parent that is placed so. Its numbers are short, and those that would
/// change only by rounding stay as they are.
scene::Object posedAt(scene::Object object, const scene::Placement& parent, const Pose& pose);

/// The bodies that the objects are, hold, belong to or join, and all that are joined to those in turn, without the
/// static ones. They can be given their running poses apart from the rest of the scene. With no frame, no joint is
/// broken.
std::vector<std::string> assemblyOf(const scene::Scene& scene, const SimFrame* frame,
                                    const std::vector<std::string>& ids);

/// Whether the bodies are dynamic, and joined only to others that are.
bool isLoose(const scene::Scene& scene, const SimFrame* frame, const std::vector<std::string>& bodies);

/// Builds the bodies where the frame has them. Their joints go along, and allow the same motion as before: limits count
/// from the new pose, a spring keeps its length at rest, a cone its middle. A joint that has broken is removed.
/// A rope's tied ends go along too, and so does a cloth that one body holds.
scene::Edit keepPoses(const scene::Scene& scene, const SimFrame& frame, const std::vector<std::string>& bodies);

/// The ids of all objects that have a body that is not static, parents first.
std::vector<std::string> movableBodies(const scene::Scene& scene);

} // namespace tumble::engine
