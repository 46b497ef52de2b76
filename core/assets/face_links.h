#pragma once

#include "core/base/triangle_mesh.h"

namespace tumble::assets {

/// A face's side, as 3 × the face + the corner that it starts from.
using Side = std::uint32_t;

/// How a mesh's faces meet along their sides.
struct FaceLinks {
    struct Link {
        Side first;
        Side second;
        bool disagrees; // both run along their edge the same way
    };

    /// Those of shared edges, and then those across hairline cracks and T-junctions.
    std::vector<Link> links;
    std::vector<Side> loose; // with no neighbour
    /// The sides on each edge that has more than two. Those link nothing: it is where separate solids touch.
    std::vector<std::vector<Side>> crowds;
    int openEdges = 0; // with an odd number of faces
};

FaceLinks linkFaces(const TriangleMesh& mesh);

inline std::pair<Vec3, Vec3> endsOf(const TriangleMesh& mesh, Side side)
{
    const TriangleMesh::Triangle& corners = mesh.triangles[side / 3];
    return {mesh.vertices[corners[side % 3]], mesh.vertices[corners[(side + 1) % 3]]};
}

} // namespace tumble::assets
