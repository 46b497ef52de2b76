#pragma once

#include "core/scene/part.h"
#include "editor/document/workspace.h"

// What the Edit menu and the Scene dock do with objects, each as one undo step.

namespace tumble::editor {

/// "crate", or "3 objects".
QString describe(const scene::Scene& scene, const std::vector<std::string>& ids);

/// The objects at the top of the tree, but for hidden and locked ones.
void selectAll(Workspace& workspace);

/// Puts the objects under a parent, ahead of its child `next` or else at the end, and keeps their place in the world.
bool moveUnder(Workspace& workspace, const std::vector<std::string>& ids, const std::string& parent,
               const std::string& next);
void groupSelection(Workspace& workspace);
void ungroupSelection(Workspace& workspace);

/// Sets `hidden` or `locked` on the objects, or clears it when all of them have it.
void toggleMark(Workspace& workspace, const std::vector<std::string>& ids, bool scene::Object::*mark);

/// The copies go beside the originals, clear of other bodies.
void duplicateSelection(Workspace& workspace);

/// The selection and the joints within it, as a scene of their own.
Result<scene::Document> copyOfSelection(const Workspace& workspace);

/// Adds all of another scene's objects, and selects them. They keep their height, and go over the point if there is
/// one. They step aside along X from their originals and from other bodies.
bool insertScene(Workspace& workspace, const scene::Scene& other, const QString& label, std::optional<Vec3> over = {});

} // namespace tumble::editor
