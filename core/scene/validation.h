#pragma once

#include "core/base/result.h"
#include "core/scene/scene.h"

// Each error starts with the path of the property at fault.

namespace tumble::scene {

/// Whether following parents from the object reaches the top. The other checks rely on it.
Status checkAncestry(const Scene& scene, const Object& object);
/// Its fields, and what they refer to in the scene.
Status checkObject(const Scene& scene, const Object& object);
Status checkMaterial(const std::string& name, const Material& material);
Status checkWorld(const WorldSettings& world);
Status checkParticleCount(const Scene& scene);
/// What all cloth and rope is tied to, and how many points they have together.
Status checkSofts(const Scene& scene);

/// Says that no object has the id, and suggests the nearest.
std::string noSuchObject(const Scene& scene, const std::string& id);

} // namespace tumble::scene
