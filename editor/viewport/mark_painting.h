#pragma once

#include "editor/tools/overlay.h"
#include "render/frame/settings.h"

class QPainter;

namespace tumble::editor {

/// A scale in the lower left corner of a picture of this height, while spheres show a quantity.
std::vector<Overlay::Mark> legendOf(const render::RenderFrame& frame, render::FluidLook look, int height);

/// Paints a tool's marks, smooth at any display scale, over a picture of this size in logical pixels.
void paintMarks(QPainter& painter, const std::vector<Overlay::Mark>& marks, QSize size);

} // namespace tumble::editor
