#pragma once

#include "physics/collision/loose_octree.h"
#include "physics/collision/spatial_hash.h"

namespace tumble::physics {

/// Boxes that are filed afresh in each step: those of the usual size in a spatial hash, and the rest in an octree.
/// Where sizes differ so much that the hash would be slower, the tree takes them all.
class BoxIndex {
public:
    void build(std::span<const BoxTree::Item> items);

    template <class Found>
    void overlapping(const Aabb& box, const Found& found) const
    {
        hash_.overlapping(box, found);
        tree_.overlapping(box, found);
    }

    const SpatialHash& hash() const { return hash_; }
    const LooseOctree& tree() const { return tree_; }

private:
    std::vector<BoxTree::Item> sorted_; // the hash's from the front, the tree's from the back
    SpatialHash hash_;
    LooseOctree tree_;
};

} // namespace tumble::physics
