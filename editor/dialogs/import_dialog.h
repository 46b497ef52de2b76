#pragma once

#include "editor/tools/building.h"

class QWidget;

namespace tumble::editor {

/// Asks for a model unless one is given, shows its size and health, lets the user set its unit and up axis, and adds it
/// at the site.
bool importModel(QWidget* window, Workspace& workspace, const Site& site, const QString& file = {});

} // namespace tumble::editor
