#pragma once

#include "core/scene/document.h"
#include "core/scene/hierarchy.h"

namespace tumble::scene {

/// Objects that need nothing outside themselves, for the clipboard or a file.
struct Part {
    std::vector<Object> objects{}; // parents first; those at the top are placed in the world
    Materials materials{};         // the named ones that they use
};

/// The objects, all below them, and every joint that holds only these and the world. A joint to another body is left
/// out.
Part copyObjects(const Scene& scene, const std::vector<std::string>& ids);

/// The edit, and the ids of the copies that are not below another copy.
using Pasted = Arranged;

/// Adds the part at the top, moved by the offset. An id that is taken gets a number, and so does the name of a material
/// that the scene has with other values.
Pasted pasteObjects(const Scene& scene, const Part& part, Vec3 offset = Vec3(0.0f));

/// As copying and pasting, but each copy stays under its original's parent, and a copied joint may keep one end on a
/// body that was not copied.
Pasted duplicateObjects(const Scene& scene, const std::vector<std::string>& ids, Vec3 offset = Vec3(0.0f));

/// A part is stored as a scene that holds nothing else.
Result<Document> documentOf(const Part& part);
Part partOf(const Scene& scene);

} // namespace tumble::scene
