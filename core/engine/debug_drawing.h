#pragma once

#include "core/engine/drawable.h"
#include "core/engine/scene_view.h"

namespace tumble::engine {

/// Adds the lines and points that the options ask for.
void drawDebug(std::vector<Drawable>& drawables, const Moment& moment, const ViewOptions& options,
               ShapeLibrary& library, render::RenderFrame& frame);

/// A moving body's colour when islands or sleep are shown.
Vec3 debugColor(Vec3 color, const physics::BodyState& body, const DebugDrawing& debug);

} // namespace tumble::engine
