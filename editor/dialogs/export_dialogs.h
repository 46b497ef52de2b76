#pragma once

#include "editor/viewport/scene_picture.h"

// Both show what the viewport does, from its camera or one of the scene's, with no grid, outlines or selection.
// `name` is the file to suggest, with no suffix.

namespace tumble::editor {

/// Asks for a size and a file, and saves the present moment.
void saveScreenshot(QWidget* window, Workspace& workspace, ScenePicture& viewport, const QString& name);

/// Asks for a size, a span of time and a file, and films a run of its own from the start of the scene.
void exportVideo(QWidget* window, Workspace& workspace, ScenePicture& viewport, const QString& name);

} // namespace tumble::editor
