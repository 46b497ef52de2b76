#pragma once

#include "core/engine/drawable.h"
#include "core/engine/scene_view.h"

namespace tumble::engine {

/// Adds the lines and points that the options ask for.
void drawDebug(std::vector<Drawable>& drawables, const Moment& moment, const ViewOptions& options,
               ShapeLibrary& library, render::RenderFrame& frame);

/// From blue at 0 through green and yellow to red at 1.
Vec3 heatColor(float share);

/// The value that is drawn red, in m, in m/s or as a share. For penetration, speed and strain only.
float heatScale(BodyColors colors, const SimFrame& frame);

/// A dynamic body's colour, given its own.
Vec3 debugColor(Vec3 color, const physics::BodyState& body, const SimFrame& frame, BodyColors colors);

/// Adds what the object collides as, whether or not it is visible.
void drawCollider(Drawable& drawable, const Moment& moment, ShapeLibrary& library, render::RenderFrame& frame);

/// The least of 1, 2 and 5 times a power of ten that is not below a positive value.
float roundedUp(float value);

} // namespace tumble::engine
