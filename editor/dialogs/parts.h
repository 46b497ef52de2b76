#pragma once

#include "editor/document/workspace.h"

class QWidget;

// Objects on their way out of a scene or into it. They travel as the text of a scene, on the clipboard or in a file.

namespace tumble::editor {

bool copySelection(Workspace& workspace);
void paste(QWidget* window, Workspace& workspace);

/// Asks for a file, starting in the folder, and saves the selection there.
void savePart(QWidget* window, Workspace& workspace, const QString& folder);
/// Adds the objects of any scene file, over the point.
bool insertPart(QWidget* window, Workspace& workspace, const QString& file, Vec3 over);

} // namespace tumble::editor
