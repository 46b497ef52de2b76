#pragma once

#include "editor/tools/building.h"

// Adds cloth and fields to the scene, each as one undo step.

namespace tumble::editor {

/// A level square, well above whatever is at the site.
void addCloth(Workspace& workspace, const Site& site);
/// Makes cloth of a model that the library already holds, a little above the site. A balloon needs a closed one.
void addClothModel(Workspace& workspace, const std::filesystem::path& file, bool balloon, const Site& site);
/// Its strength suits the size of the site. A thruster goes on the selected body.
void addField(Workspace& workspace, scene::FieldType type, const Site& site);

} // namespace tumble::editor
