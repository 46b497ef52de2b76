#pragma once

#include "core/base/jobs.h"
#include "core/base/math.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace tumble::physics {

inline bool overlapsWithoutBranches(const Aabb& a, const Aabb& b)
{
    const Vec3 gap = glm::max(a.min - b.max, b.min - a.max);
    return std::max(std::max(gap.x, gap.y), gap.z) <= 0.0f;
}

/// A bounding volume hierarchy that is built in one go.
class BoxTree {
public:
    struct Item {
        Aabb box;
        std::uint32_t id = 0;
    };

    void clear();
    void add(const Aabb& box, std::uint32_t id) { items_.push_back({box, id}); }
    void build();
    /// Gives the same tree as `build()`.
    void build(Jobs& jobs);
    /// Adds the boxes of as many upper levels as fit in `limit`.
    void listBoxes(std::size_t limit, std::vector<Aabb>& boxes) const;

    /// Calls `found(id)` for each item whose box passes `test`, which must also pass for any box around such a box.
    template <class Test, class Found>
    void visit(const Test& test, const Found& found) const
    {
        std::array<std::uint32_t, 64> stack;
        stack[0] = 0;
        for (int depth = nodes_.empty() ? 0 : 1; depth > 0;) {
            const Node& node = nodes_[stack[--depth]];
            if (!test(node.box)) {
                continue;
            }
            if (node.count == 0) {
                stack[depth++] = node.first + 1;
                stack[depth++] = node.first;
            }
            for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
                if (test(items_[i].box)) {
                    found(items_[i].id);
                }
            }
        }
    }

    template <class Found>
    void overlapping(const Aabb& box, const Found& found) const
    {
        visit([&box](const Aabb& other) { return overlapsWithoutBranches(box, other); }, found);
    }

private:
    struct Node {
        Aabb box;
        std::uint32_t first = 0; // of its items, or of its two children
        std::uint32_t count = 0; // zero unless it is a leaf
    };

    void layOut();
    void divide(std::uint32_t node);
    /// Finds the node's box, and sorts its items between its children.
    void split(std::uint32_t node, std::uint32_t first, std::uint32_t count);
    void fill(std::uint32_t node, std::uint32_t first, std::uint32_t count);

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

/// Whether a ray meets a box within a distance.
bool rayMeetsBox(Vec3 origin, Vec3 direction, float maxDistance, const Aabb& box);

} // namespace tumble::physics
