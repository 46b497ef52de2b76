#pragma once

#include "editor/tools/building.h"

class QWidget;

namespace tumble::editor {

/// Asks for a model, shows its size and health, lets the user set its unit and up axis, and adds it at the site.
bool importModel(QWidget* window, Workspace& workspace, const Site& site);

} // namespace tumble::editor
