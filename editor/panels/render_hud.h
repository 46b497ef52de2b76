#pragma once

#include "editor/viewport/scene_picture.h"

namespace tumble::editor {

/// What each frame cost, pass by pass, and switches that show what culling, instancing and merging save.
QWidget* makeRenderPanel(Workspace& workspace, ScenePicture& viewport);

/// The chief figures, in a corner of the viewport, while its display asks for them.
void addRenderOverlay(Workspace& workspace, ScenePicture& viewport);

} // namespace tumble::editor
