#pragma once

#include "core/engine/outline.h"
#include "core/engine/shape_library.h"
#include "render/frame/render_frame.h"

namespace tumble::engine {

/// What collides in place of a model.
struct StandInLook {
    std::vector<render::Instance> pieces; // each in a colour of its own
    Outline outline;
};

/// In the shape's frame. Empty for one that collides as it is drawn, or not at all. It waits for a decomposition.
StandInLook standInLookOf(const scene::Shape& shape, bool dynamic, ShapeLibrary& library);

} // namespace tumble::engine
