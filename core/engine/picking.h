#pragma once

#include "render/frame/render_frame.h"

#include <span>

// Exact tests against what is drawn.

namespace tumble::engine {

struct RayHit {
    float distance = kInfinity;
    Vec3 normal{0.0f}; // toward the ray's side
};

/// `direction` is a unit vector. Faces that are not drawn from the ray's side are passed through.
RayHit castAt(const render::Instance& instance, Vec3 origin, Vec3 direction);
RayHit castAt(const render::GroundPlane& plane, Vec3 origin, Vec3 direction);

/// Hits lines, whose ends are in pairs, from a few pixels away, but from no farther than `reach`.
RayHit castNearLines(std::span<const Vec3> ends, float reach, Vec3 origin, Vec3 direction);
/// The same for the Y axes of meshes that are 1 long.
RayHit castNearAxes(std::span<const render::Instance> instances, Vec3 origin, Vec3 direction);

/// Whether any of its surface is in the region where dot(side, (point, 1)) ≥ 0 for all the sides.
bool touches(const render::Instance& instance, std::span<const Vec4> sides);

/// In world space.
Aabb boundsOf(const render::Instance& instance);

} // namespace tumble::engine
