#pragma once

#include "core/base/triangle_mesh.h"

#include <string>

namespace tumble::assets {

struct MeshHealth {
    int openEdges = 0;    // edges with a face on one side only
    int flippedFaces = 0; // faces that wound the wrong way
    int parts = 0;        // connected pieces

    bool watertight() const { return openEdges == 0; }
    /// One sentence per fault, for the user.
    std::vector<std::string> warnings() const;
};

struct Orientation {
    MeshHealth health;
    std::vector<bool> flipped; // per triangle
};

/// Turns faces so that neighbours agree and closed parts face outward. The wall of a cavity keeps facing the cavity.
Orientation orientFaces(TriangleMesh& mesh);

} // namespace tumble::assets
