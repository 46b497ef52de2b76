#pragma once

#include "render/frame/mesh.h"

namespace tumble::render {

/// The same mesh with a chain of coarser ones, each with about a quarter of the triangles of the last. A small mesh
/// gets none.
MeshPtr withLevelsOfDetail(Mesh mesh);

} // namespace tumble::render
