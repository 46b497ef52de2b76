#pragma once

#include "editor/viewport/scene_picture.h"

class QMenu;
class QSettings;

namespace tumble::editor {

/// Adds the commands for looking through a camera and following a body.
void addCameraCommands(QMenu& menu, Workspace& workspace, ScenePicture& viewport);

/// Adds those for the view mode, the fluid's look, the quality and the overlay. The settings remember the quality.
void addDisplayCommands(QMenu& menu, ScenePicture& viewport, QSettings& settings);

} // namespace tumble::editor
