#pragma once

#include "physics/shapes/box_tree.h"

#include <span>

namespace tumble::physics {

/// A loose octree (Ulrich, Game Programming Gems, 2000) for boxes of any size, built in one go. A box belongs to the
/// octant that holds its centre, and those wider than an octant go to a ninth child. Each node keeps the bounds of what
/// it holds, which prune better than a doubled cube.
class LooseOctree {
public:
    using Item = BoxTree::Item;

    void build(std::span<const Item> items);
    std::size_t size() const { return items_.size(); }
    /// Adds the bounds of as many upper levels as fit in `limit`.
    void listBoxes(std::size_t limit, std::vector<Aabb>& boxes) const;

    /// Calls `found(id)` for each item whose box passes `test`, which must also pass for any box around such a box.
    template <class Test, class Found>
    void visit(const Test& test, const Found& found) const
    {
        std::array<std::uint32_t, kMostChildren * kMostDepth + 1> stack;
        stack[0] = 0;
        for (int depth = !nodes_.empty() && test(nodes_[0].box) ? 1 : 0; depth > 0;) {
            const Node& node = nodes_[stack[--depth]];
            const std::uint32_t end = node.first + node.count;
            if (node.leaf) {
                for (std::uint32_t i = node.first; i < end; ++i) {
                    if (test(items_[i].box)) {
                        found(items_[i].id);
                    }
                }
                continue;
            }
            for (std::uint32_t child = node.first; child < end; ++child) {
                stack[depth] = child;
                depth += test(nodes_[child].box) ? 1 : 0;
            }
        }
    }

    template <class Found>
    void overlapping(const Aabb& box, const Found& found) const
    {
        visit([&box](const Aabb& other) { return overlapsWithoutBranches(box, other); }, found);
    }

private:
    static constexpr std::size_t kMostChildren = 9;
    static constexpr int kMostDepth = 32;

    struct Node {
        Aabb box;
        std::uint32_t first = 0; // of a leaf's items, or of the children
        std::uint32_t count = 0;
        bool leaf = true;
    };

    void fill(std::uint32_t index, int depth);
    void divide(Node& node);

    std::vector<Item> items_;
    std::vector<Item> scratch_;
    std::vector<Node> nodes_;
};

} // namespace tumble::physics
