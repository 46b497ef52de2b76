#pragma once

#include "core/assets/solid.h"

namespace tumble::assets {

/// A convex region. Three walls meet at each corner, so corners that share two are the ends of an edge.
struct Cell {
    struct Corner {
        Vec3 point;
        std::array<std::uint16_t, 3> walls; // ascending
        bool inSolid = false;
    };

    std::vector<Corner> corners;
    std::uint16_t walls = 0;
};

/// The part of a solid that lies in some cells. Its hull is that of its faces and of the cells' corners that are in the
/// solid, so a cut needs no cap, and the mesh need not be closed.
struct Piece {
    TriangleMesh faces;
    std::vector<Cell> cells;

    static Piece wholeOf(const Solid& solid);

    std::vector<Vec3> points() const;
    /// What lies below the plane.
    Piece below(const Plane& plane, const Solid& solid) const;
    Piece joinedWith(const Piece& other) const;
};

} // namespace tumble::assets
