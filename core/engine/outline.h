#pragma once

#include "core/base/triangle_mesh.h"
#include "core/scene/components.h"

namespace tumble::engine {

/// The ends of lines, in pairs.
using Outline = std::vector<Vec3>;

/// Adds center + cos(t) × u + sin(t) × v for t between two angles, in radians.
void addArc(Outline& outline, Vec3 center, Vec3 u, Vec3 v, float from = 0.0f, float to = 2.0f * kPi);

Outline boxOutline(Vec3 size);
/// An ellipse about each axis.
Outline ballOutline(Vec3 radii);
/// Empty for hulls and meshes.
Outline primitiveOutline(const scene::Shape& shape);
/// Leaves out the edges inside flat faces, and thins those of a very dense mesh.
Outline meshOutline(const TriangleMesh& mesh);

} // namespace tumble::engine
