#pragma once

#include "render/frame/mesh.h"

#include <array>
#include <span>

// Fleeting meshes through moving points. There is one of `uvs` for each point.

namespace tumble::render {

/// Smooth and two-sided. Points that no triangle uses are left out of the bounds.
MeshPtr sheetMesh(std::span<const Vec3> points, std::span<const Vec2> uvs,
                  std::span<const TriangleMesh::Triangle> triangles);

/// A smooth tube with round ends for each run of segments that follow one another. V goes once round it.
MeshPtr tubeMesh(std::span<const Vec3> points, std::span<const Vec2> uvs,
                 std::span<const std::array<std::uint32_t, 2>> segments, float radius);

} // namespace tumble::render
