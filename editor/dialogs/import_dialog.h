#pragma once

#include "editor/tools/building.h"

class QWidget;

namespace tumble::editor {

/// Asks for a model unless one is given, previews it and its collider as the user sets them up, and adds it
/// at the site.
bool importModel(QWidget* window, Workspace& workspace, const Site& site, const QString& file = {});

} // namespace tumble::editor
