#pragma once

#include "app/commands/commands.h"
#include "core/engine/shape_library.h"
#include "core/scene/document.h"

namespace tumble::app {

/// Reads the scene and applies its --set edits. The error names the file.
Result<scene::Document> openScene(const SceneOptions& options, Console& console);

/// Also checks the files that the scene names, and that it can be simulated.
Result<scene::Document> openCheckedScene(const SceneOptions& options, engine::ShapeLibrary& library, Console& console);

scene::Shape meshShapeOf(const ModelOptions& options);

/// Loads the model, and warns of its faults.
Result<assets::ModelPtr> openModel(const ModelOptions& options, engine::ShapeLibrary& library, Console& console);

/// Refuses, before any long work, an output that has no folder or would replace the input. An empty one is fine.
Status checkOutput(const std::filesystem::path& output, const std::filesystem::path& input);

} // namespace tumble::app
