#include "physics/shapes/box_tree.h"

#include <algorithm>
#include <utility>

namespace tumble::physics {

void BoxTree::clear()
{
    items_.clear();
    nodes_.clear();
}

void BoxTree::build()
{
    nodes_.clear();
    if (!items_.empty()) {
        nodes_.push_back({{}, 0, static_cast<std::uint32_t>(items_.size())});
        split(0);
    }
}

std::vector<std::uint32_t> BoxTree::renumber()
{
    std::vector<std::uint32_t> old(items_.size());
    for (std::uint32_t i = 0; i < items_.size(); ++i) {
        old[i] = std::exchange(items_[i].id, i);
    }
    return old;
}

void BoxTree::split(std::uint32_t node)
{
    constexpr std::uint32_t kLeafSize = 4;
    const std::uint32_t first = nodes_[node].first;
    const std::uint32_t count = nodes_[node].count;
    const auto begin = items_.begin() + first;
    Aabb centers;
    std::for_each(begin, begin + count, [&](const Item& item) {
        nodes_[node].box.add(item.box);
        centers.add(item.box.center());
    });
    if (count <= kLeafSize) {
        return;
    }
    const Vec3 size = centers.size();
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
    std::nth_element(begin, begin + count / 2, begin + count, [axis](const Item& a, const Item& b) {
        return std::pair(a.box.min[axis] + a.box.max[axis], a.id) < std::pair(b.box.min[axis] + b.box.max[axis], b.id);
    });
    const auto children = static_cast<std::uint32_t>(nodes_.size());
    nodes_[node].first = children;
    nodes_[node].count = 0;
    nodes_.push_back({{}, first, count / 2});
    nodes_.push_back({{}, first + count / 2, count - count / 2});
    split(children);
    split(children + 1);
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
