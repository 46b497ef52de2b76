#pragma once

#include "core/assets/quick_hull.h"
#include "core/assets/triangle_tree.h"

namespace tumble::assets {

/// What a hull fills that it should not.
struct Excess {
    float gap = 0.0f;    // the distance from the solid to the farthest such point
    float volume = 0.0f; // roughly
    Vec3 farthest{0.0f}; // that point
    Vec3 notch{0.0f};    // the solid's nearest to it
};

/// A mesh as the search for cuts sees it: with few triangles, and an inside even if it has holes or crosses itself.
class Solid {
public:
    /// The mesh is about 1 across. Its faces move by up to `error` to get down to that many triangles.
    Solid(const TriangleMesh& mesh, float error, std::size_t mostTriangles);

    const TriangleMesh& mesh() const { return mesh_; }
    /// A sheet contains nothing.
    bool contains(Vec3 point) const;

    /// By sampling. Holes in `faces` that are wider than twice `tolerance` get samples of their own.
    Excess excessOf(const Hull& hull, const TriangleMesh& faces, float tolerance) const;

private:
    TriangleMesh mesh_;
    TriangleTree tree_;
    Aabb bounds_;
    bool filled_;
};

} // namespace tumble::assets
