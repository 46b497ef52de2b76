#pragma once

#include "physics/shapes/four.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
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

/// A bounding volume hierarchy with four children to a node, which is built in one go.
class BoxTree {
public:
    struct Item {
        Aabb box;
        std::uint32_t id = 0;
    };

    void add(const Aabb& box, std::uint32_t id) { items_.push_back({box, id}); }
    void build();
    /// Gives the items the ids 0, 1, … in the order of the leaves. Returns their old ids. To be built again, the
    /// tree then needs its items anew.
    std::vector<std::uint32_t> renumber();

    /// Calls `found(id)` for each item whose box passes `test`, which must also pass for any box around such a box.
    template <class Test, class Found>
    void visit(const Test& test, const Found& found) const
    {
        walk([&](const Node& node) { return node.passing(node.used, test); }, found);
    }

    /// The same among the items that overlap a box.
    template <class Test, class Found>
    void visitWithin(const Aabb& box, const Test& test, const Found& found) const
    {
        walk([&](const Node& node) { return node.passing(node.overlapping(box), test); }, found);
    }

    template <class Found>
    void overlapping(const Aabb& box, const Found& found) const
    {
        walk([&](const Node& node) { return node.overlapping(box); }, found);
    }

private:
    /// Sets of children are one bit each.
    struct alignas(64) Node {
        FourVectors min{}, max{};
        std::array<std::uint32_t, 4> children{}; // a node's index, or an item's id
        unsigned used = 0;
        unsigned items = 0;

        unsigned overlapping(const Aabb& box) const
        {
            return used & bitsOf((min.x <= box.max.x) & (min.y <= box.max.y) & (min.z <= box.max.z) &
                                 (max.x >= box.min.x) & (max.y >= box.min.y) & (max.z >= box.min.z));
        }

        template <class Test>
        unsigned passing(unsigned among, const Test& test) const
        {
            unsigned passed = 0;
            for (; among != 0; among &= among - 1) {
                const int lane = std::countr_zero(among);
                passed |= test(Aabb{min.get(lane), max.get(lane)}) ? 1U << lane : 0;
            }
            return passed;
        }
    };

    template <class Select, class Found>
    void walk(const Select& select, const Found& found) const
    {
        std::array<std::uint32_t, 64> stack;
        stack[0] = 0;
        for (int depth = nodes_.empty() ? 0 : 1; depth > 0;) {
            const Node& node = nodes_[stack[--depth]];
            const unsigned selected = select(node);
            for (unsigned rest = selected & ~node.items; rest != 0; rest &= rest - 1) {
                const std::uint32_t child = stack[depth++] = node.children[std::countr_zero(rest)];
                __builtin_prefetch(&nodes_[child].min);
                __builtin_prefetch(&nodes_[child].children);
            }
            for (unsigned rest = selected & node.items; rest != 0; rest &= rest - 1) {
                found(node.children[std::countr_zero(rest)]);
            }
        }
    }

    /// Returns the box around the items.
    Aabb addNode(std::span<Item> items);

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

/// Whether a ray meets a box within a distance.
bool rayMeetsBox(Vec3 origin, Vec3 direction, float maxDistance, const Aabb& box);

} // namespace tumble::physics
