#pragma once

#include "editor/document/workspace.h"

class QWidget;

namespace tumble::editor {

/// Asks for a format, a span of time and a file, and writes the scene as glTF, or its fluid as a sequence, from a run
/// of its own. `name` is the file to suggest, with no suffix.
void exportScene(QWidget* window, Workspace& workspace, const QString& name);

} // namespace tumble::editor
