#pragma once

class QWidget;

namespace tumble::editor {

class Workspace;

/// Gravity's presets, slow motion, and a PropertyForm of the world's settings and the scene's named materials.
QWidget* makeWorldPanel(Workspace& workspace);

} // namespace tumble::editor
