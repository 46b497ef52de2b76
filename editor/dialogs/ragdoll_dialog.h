#pragma once

#include "editor/tools/building.h"

class QWidget;

namespace tumble::editor {

/// Asks for a height and a mass, and adds such a figure at the site. Says whether it did.
bool askForRagdoll(QWidget* window, Workspace& workspace, const Site& site);

} // namespace tumble::editor
