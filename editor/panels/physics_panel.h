#pragma once

class QAction;
class QWidget;

namespace tumble::editor {

class Workspace;

/// The run's counts and times, the debug controls, and a button for the action that shows the contact table.
QWidget* makePhysicsPanel(Workspace& workspace, QAction* contactTable);

} // namespace tumble::editor
