#pragma once

#include "core/base/triangle_mesh.h"

#include <string>

namespace tumble::assets {

struct MeshHealth {
    int openEdges = 0;    // edges with a face on one side only
    int flippedFaces = 0; // faces that wound the wrong way
    int parts = 0;        // connected pieces
    int openParts = 0;    // those of them with more than small holes
    int cavities = 0;     // those that the file has as the walls of one

    bool watertight() const { return openEdges == 0; }
    /// One sentence per fault, for the user.
    std::vector<std::string> warnings() const;
};

struct Orientation {
    MeshHealth health;
    std::vector<bool> flipped; // per triangle
    bool repeats = false;      // some edge has more than two faces, as it has where a face is repeated
};

/// Turns faces so that neighbours agree and closed parts face outward. The wall of a cavity keeps facing the cavity.
Orientation orientFaces(TriangleMesh& mesh);

/// Keeps one of the faces that share all their corners, whichever way they wind, if that leaves the mesh more closed.
/// It does not for the wall between two solids that touch. Gives the health of what is left.
MeshHealth dropRepeatedFaces(TriangleMesh& mesh, MeshHealth health);

} // namespace tumble::assets
