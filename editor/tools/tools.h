#pragma once

#include "editor/document/workspace.h"
#include "editor/tools/pointer.h"

// What the left mouse button does in the viewport. `pick` is what was under the pointer at the press.

namespace tumble::editor {

std::optional<engine::Pick> pickAt(Workspace& workspace, const Pointer& pointer);

/// Selects the body under the pointer, and on a second click the part of it.
void selectAt(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick);

/// Adds a body on the surface under the pointer, or else on y = 0.
void spawnAt(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick,
             scene::ShapeType type);

/// Grabs a running body, or moves an object that is not simulated, as one undo step. Null when nothing under the
/// pointer can be dragged. Scenery moves only once it is selected, so that turning the view does not shift it.
std::unique_ptr<Drag> beginDrag(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick);

} // namespace tumble::editor
