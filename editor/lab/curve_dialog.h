#pragma once

#include "editor/document/workspace.h"

class QLabel;

namespace tumble::editor {

/// Whether a curve can drive what the whole path names.
bool canAnimate(const scene::Scene& scene, const std::string& path);

/// Lets the user drive a number over time, by keys or by a formula, or stop doing so. It is one undo step. A body whose
/// position or rotation is driven becomes kinematic.
void editCurve(QWidget* window, Workspace& workspace, const std::string& path);

/// Links to the curves of the selected object, or of the world. It hides while there are none.
QLabel* makeCurveList(Workspace& workspace, bool ofWorld);

} // namespace tumble::editor
