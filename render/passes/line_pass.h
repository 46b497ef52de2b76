#pragma once

#include "render/passes/canvas.h"
#include "render/passes/view.h"

namespace tumble::render {

/// The frame's lines and points, and a frozen frustum. A line has any width and round ends, and a point is a line of
/// no length.
std::vector<DrawCall> prepareLines(Canvas& canvas, const RenderFrame& frame, const View& view);

} // namespace tumble::render
