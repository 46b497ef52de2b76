#pragma once

class QWidget;

namespace tumble::editor {

class Canvas;
class Workspace;

/// The run's counts and times, and the switches of the debug drawing.
QWidget* makePhysicsPanel(Workspace& workspace);

/// What the last frame cost. The canvas may be null.
QWidget* makeRenderPanel(Workspace& workspace, Canvas* canvas);

} // namespace tumble::editor
