#pragma once

#include "editor/tools/building.h"

// Adds fluid and what handles it, each as one undo step. The scene's first block or emitter also sets a particle
// spacing that suits the view, unless one is set.

namespace tumble::editor {

/// Above the site.
void addFluid(Workspace& workspace, const Site& site);
/// Pours onto the site.
void addEmitter(Workspace& workspace, const Site& site);
/// A thin box on whatever is at the site.
void addDrain(Workspace& workspace, const Site& site);
/// Under the mouth of the selected emitter, or else above the site.
void addMeter(Workspace& workspace, const Site& site);
/// A floor and four walls, with room for the block that addFluid makes.
void addTank(Workspace& workspace, const Site& site);

} // namespace tumble::editor
