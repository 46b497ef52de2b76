#pragma once

#include "editor/tools/overlay.h"

class QPainter;

namespace tumble::editor {

/// Paints a tool's marks, smooth at any display scale, over a picture of this size in logical pixels.
void paintMarks(QPainter& painter, const std::vector<Overlay::Mark>& marks, QSize size);

} // namespace tumble::editor
