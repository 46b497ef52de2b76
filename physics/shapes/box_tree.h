#pragma once

#include "core/base/math.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace tumble::physics {

/// The longest side.
inline float widthOf(const Aabb& box)
{
    const Vec3 size = box.size();
    return std::max(std::max(size.x, size.y), size.z);
}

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
    /// Gives the items the ids 0, 1, … in the order of the leaves. Returns their old ids.
    std::vector<std::uint32_t> renumber();

    /// Calls `found(id)` for each item whose box passes `test`, which must also pass for any box around such a box.
    template <class Test, class Found>
    void visit(const Test& test, const Found& found) const
    {
        std::array<std::uint32_t, 64> stack;
        stack[0] = 0;
        for (int depth = !nodes_.empty() && test(nodes_[0].box) ? 1 : 0; depth > 0;) {
            const Node& node = nodes_[stack[--depth]];
            if (node.count == 0) {
                stack[depth] = node.first + 1;
                depth += test(nodes_[node.first + 1].box) ? 1 : 0;
                stack[depth] = node.first;
                depth += test(nodes_[node.first].box) ? 1 : 0;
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

    void split(std::uint32_t node);

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

/// Whether a ray meets a box within a distance.
bool rayMeetsBox(Vec3 origin, Vec3 direction, float maxDistance, const Aabb& box);

} // namespace tumble::physics
