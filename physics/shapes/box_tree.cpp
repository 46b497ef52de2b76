#include "physics/shapes/box_tree.h"

#include <algorithm>

namespace tumble::physics {

void BoxTree::clear()
{
    items_.clear();
    nodes_.clear();
}

void BoxTree::build()
{
    layOut();
    if (!nodes_.empty()) {
        fill(0, 0, static_cast<std::uint32_t>(items_.size()));
    }
}

void BoxTree::build(Jobs& jobs)
{
    constexpr std::size_t kLeastToShare = 1024;
    if (jobs.threads() == 1 || items_.size() < kLeastToShare) {
        build();
        return;
    }
    layOut();
    struct Branch {
        std::uint32_t node, first, count;
    };
    std::array<Branch, 16> branches{{{0, 0, static_cast<std::uint32_t>(items_.size())}}};
    for (std::size_t width = 1; width < branches.size(); width *= 2) {
        jobs.forEach(width, 1, [&](std::size_t i) {
            const auto [node, first, count] = branches[i];
            split(node, first, count);
            branches[i] = {nodes_[node].first, first, count / 2};
            branches[width + i] = {nodes_[node].first + 1, first + count / 2, count - count / 2};
        });
    }
    jobs.forEach(branches.size(), 1,
                 [&](std::size_t i) { fill(branches[i].node, branches[i].first, branches[i].count); });
}

/// Every split is into halves, so the tree's shape follows from the number of items alone.
void BoxTree::layOut()
{
    nodes_.clear();
    if (!items_.empty()) {
        nodes_.push_back({{}, 0, static_cast<std::uint32_t>(items_.size())});
        divide(0);
    }
}

void BoxTree::divide(std::uint32_t node)
{
    constexpr std::uint32_t kLeafSize = 4;
    const std::uint32_t first = nodes_[node].first;
    const std::uint32_t count = nodes_[node].count;
    if (count <= kLeafSize) {
        return;
    }
    const auto children = static_cast<std::uint32_t>(nodes_.size());
    nodes_[node] = {{}, children, 0};
    nodes_.push_back({{}, first, count / 2});
    nodes_.push_back({{}, first + count / 2, count - count / 2});
    divide(children);
    divide(children + 1);
}

void BoxTree::split(std::uint32_t node, std::uint32_t first, std::uint32_t count)
{
    const auto begin = items_.begin() + first;
    Aabb box;
    Aabb centers;
    std::for_each(begin, begin + count, [&](const Item& item) {
        box.add(item.box);
        centers.add(item.box.center());
    });
    nodes_[node].box = box;
    if (nodes_[node].count > 0) {
        return;
    }
    const Vec3 size = centers.size();
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
    std::nth_element(begin, begin + count / 2, begin + count, [axis](const Item& a, const Item& b) {
        return std::pair(a.box.min[axis] + a.box.max[axis], a.id) < std::pair(b.box.min[axis] + b.box.max[axis], b.id);
    });
}

void BoxTree::fill(std::uint32_t node, std::uint32_t first, std::uint32_t count)
{
    split(node, first, count);
    if (nodes_[node].count == 0) {
        fill(nodes_[node].first, first, count / 2);
        fill(nodes_[node].first + 1, first + count / 2, count - count / 2);
    }
}

void BoxTree::listBoxes(std::size_t limit, std::vector<Aabb>& boxes) const
{
    std::vector<std::uint32_t> level(nodes_.empty() ? 0 : 1, 0);
    while (!level.empty() && level.size() <= limit) {
        limit -= level.size();
        std::vector<std::uint32_t> below;
        for (const std::uint32_t index : level) {
            const Node& node = nodes_[index];
            boxes.push_back(node.box);
            if (node.count == 0) {
                below.insert(below.end(), {node.first, node.first + 1});
            }
        }
        level = std::move(below);
    }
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
