#pragma once

class QAction;
class QWidget;

namespace tumble::editor {

class Canvas;
class Workspace;

/// The run's counts and times, the debug controls, and a button for the action that shows the contact table.
QWidget* makePhysicsPanel(Workspace& workspace, QAction* contactTable);

/// What the last frame cost. The canvas may be null.
QWidget* makeRenderPanel(Workspace& workspace, Canvas* canvas);

} // namespace tumble::editor
