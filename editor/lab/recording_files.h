#pragma once

#include "editor/dialogs/scene_files.h"

namespace tumble::editor {

bool isRecordingFile(const QString& file);

/// Opens its scene as it was at the end, with no file, and pauses at its start. It does not ask first. The recording's
/// models are unpacked below `store`.
bool openRecording(SceneFiles& files, Workspace& workspace, const QString& file, const QString& store);

/// Asks where to save the present run, or after a stop the last one.
void saveRecording(QWidget* window, const Workspace& workspace, const QString& sceneFile);

} // namespace tumble::editor
