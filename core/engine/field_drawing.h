#pragma once

#include "core/engine/outline.h"

// A field's lines, in its object's frame.

namespace tumble::engine {

/// About half of the symbol's width, m.
float symbolSize(const scene::Field& field);
/// Arrows or a sign that say what the field does.
Outline fieldSymbol(const scene::Field& field);
/// Empty for a field that has no bounds.
Outline fieldRegion(const scene::Field& field);

} // namespace tumble::engine
