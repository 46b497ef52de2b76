#pragma once

#include "core/base/result.h"
#include "core/scene/edit.h"
#include "core/scene/value.h"

// Edits as values, for recordings. Unlike a scene file, these keep every object's exact place among its siblings.

namespace tumble::scene {

/// What the edit leaves, with file paths relative to the folder.
Value editRecord(const Edit& edit, const std::filesystem::path& folder);
/// The edit that takes the scene to what the record says. It has yet to be checked by a Document.
Result<Edit> readEdit(const Scene& scene, const Value& record, const std::filesystem::path& folder);

/// The files that the objects name as the edit leaves them.
std::set<std::filesystem::path> filesNamedBy(const Edit& edit);

} // namespace tumble::scene
