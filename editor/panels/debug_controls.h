#pragma once

class QWidget;

namespace tumble::editor {

class Workspace;

/// What is drawn over the scene, what the bodies' colours show, and when a run pauses by itself.
QWidget* makeDebugControls(Workspace& workspace);

} // namespace tumble::editor
