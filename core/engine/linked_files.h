#pragma once

#include "core/assets/model.h"
#include "core/scene/document.h"

#include <map>
#include <set>

// The models and pictures that a scene refers to.

namespace tumble::engine {

/// Of its shape and of its cloth.
std::vector<assets::ModelSource> modelsOf(const scene::Object& object);
std::vector<std::filesystem::path> picturesOf(const scene::Object& object);
std::set<std::filesystem::path> modelFilesOf(const scene::Scene& scene);

using Relinks = std::map<std::filesystem::path, std::filesystem::path>; // from the old file to the new

/// Has every object that names one of the old files name the new one.
scene::Edit relink(const scene::Scene& scene, const Relinks& relinks);

/// `lost` has been found at `found`. Gives that, and those of the scene's other missing files that moved with it.
Relinks relinksLike(const scene::Scene& scene, const std::filesystem::path& lost, const std::filesystem::path& found);

} // namespace tumble::engine
