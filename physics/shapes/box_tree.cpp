#include "physics/shapes/box_tree.h"

#include <algorithm>
#include <utility>

namespace tumble::physics {
namespace {

using Items = std::span<BoxTree::Item>;

/// Cuts across the longest side, about in half: at a multiple of four, so that the lowest nodes are full.
std::array<Items, 2> halve(Items items)
{
    if (items.size() <= 4) {
        return {items, {}};
    }
    Aabb centers;
    for (const BoxTree::Item& item : items) {
        centers.add(item.box.center());
    }
    const int axis = largestAxisOf(centers.size());
    const std::size_t half = (items.size() + 4) / 8 * 4;
    const auto middle = items.begin() + static_cast<std::ptrdiff_t>(half);
    std::nth_element(items.begin(), middle, items.end(), [axis](const BoxTree::Item& a, const BoxTree::Item& b) {
        return std::pair(a.box.min[axis] + a.box.max[axis], a.id) < std::pair(b.box.min[axis] + b.box.max[axis], b.id);
    });
    return {items.first(half), items.subspan(half)};
}

std::array<Items, 4> quarter(Items items)
{
    std::array<Items, 4> parts;
    if (items.size() <= 4) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            parts[i] = items.subspan(i, 1);
        }
        return parts;
    }
    const auto [low, high] = halve(items);
    std::ranges::copy(halve(low), parts.begin());
    std::ranges::copy(halve(high), parts.begin() + 2);
    return parts;
}

} // namespace

void BoxTree::build()
{
    nodes_.clear();
    if (!items_.empty()) {
        addNode(items_);
    }
}

std::vector<std::uint32_t> BoxTree::renumber()
{
    std::vector<std::uint32_t> old;
    for (Node& node : nodes_) {
        for (unsigned rest = node.items; rest != 0; rest &= rest - 1) {
            const auto id = static_cast<std::uint32_t>(old.size());
            old.push_back(std::exchange(node.children[std::countr_zero(rest)], id));
        }
    }
    items_ = std::vector<Item>();
    return old;
}

Aabb BoxTree::addNode(std::span<Item> items)
{
    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    const std::array<Items, 4> parts = quarter(items);
    Node node;
    Aabb whole;
    for (std::size_t lane = 0; lane < parts.size(); ++lane) {
        if (parts[lane].empty()) {
            continue;
        }
        const bool single = parts[lane].size() == 1;
        node.children[lane] = single ? parts[lane][0].id : static_cast<std::uint32_t>(nodes_.size());
        node.used |= 1U << lane;
        node.items |= single ? 1U << lane : 0;
        const Aabb box = single ? parts[lane][0].box : addNode(parts[lane]);
        node.min.set(lane, box.min);
        node.max.set(lane, box.max);
        whole.add(box);
    }
    nodes_[index] = node;
    return whole;
}

bool rayMeetsBox(Vec3 origin, Vec3 direction, float maxDistance, const Aabb& box)
{
    float enter = 0.0f;
    float leave = maxDistance;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0.0f) {
            if (origin[axis] < box.min[axis] || origin[axis] > box.max[axis]) {
                return false;
            }
            continue;
        }
        const float low = (box.min[axis] - origin[axis]) / direction[axis];
        const float high = (box.max[axis] - origin[axis]) / direction[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    // The allowance keeps rounding from losing a ray through a flat box's border.
    return enter <= leave * 1.00001f;
}

} // namespace tumble::physics
