#pragma once

#include "core/scene/scene_file.h"
#include "editor/document/workspace.h"

class QWidget;

namespace tumble::editor {

/// Loads a mesh shape's model off the window's thread, afresh if its file has changed. Null when the user cancels, or
/// has been told why it failed.
assets::ModelPtr loadModel(QWidget* window, Workspace& workspace, const scene::Shape& shape);

/// Whether the shape can be used without reading a file, which is loaded if need be.
bool ensureLoaded(QWidget* window, Workspace& workspace, const scene::Shape& shape);

using SceneSource = std::function<Result<scene::LoadedScene>()>;

/// Reads a scene and the models that it names off the window's thread. `place` is its file or name, for messages. A
/// model that is lost is only warned of. None when the user cancels, or has been told why it failed.
std::optional<scene::LoadedScene> readScene(QWidget* window, Workspace& workspace, const QString& place,
                                            const SceneSource& read);

} // namespace tumble::editor
