#include "physics/collision/loose_octree.h"

#include <numeric>

namespace tumble::physics {

void LooseOctree::build(std::span<const Item> items)
{
    items_.assign(items.begin(), items.end());
    scratch_.resize(items.size());
    nodes_.clear();
    if (!items.empty()) {
        nodes_.push_back({{}, 0, static_cast<std::uint32_t>(items.size())});
        fill(0, 0);
    }
}

void LooseOctree::fill(std::uint32_t index, int depth)
{
    constexpr std::uint32_t kLeafSize = 12;
    Node node = nodes_[index];
    if (node.count > kLeafSize && depth < kMostDepth) {
        divide(node);
    }
    for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
        if (!node.leaf) {
            fill(i, depth + 1);
        }
        node.box.add(node.leaf ? items_[i].box : nodes_[i].box);
    }
    nodes_[index] = node;
}

/// Sorts a leaf's items into new children, unless they would all go to one.
void LooseOctree::divide(Node& node)
{
    const std::span<Item> own = std::span(items_).subspan(node.first, node.count);
    // The cube is fitted afresh at each level, so a body that has fallen far adds one level and no more.
    Aabb centers;
    float narrowest = kInfinity;
    for (const Item& item : own) {
        centers.add(item.box.center());
        narrowest = std::min(narrowest, widthOf(item.box));
    }
    const float octant = 0.5f * widthOf(centers);
    const Vec3 middle = glm::mix(centers.max, centers.center(), glm::greaterThan(centers.size(), Vec3(octant)));
    const float wide = std::max(octant, 2.0f * narrowest); // where all are wide, their centres still tell them apart
    const auto childOf = [&](const Item& item) {
        const glm::ivec3 above = glm::greaterThan(item.box.center(), middle);
        return widthOf(item.box) > wide ? 8 : above.x + 2 * above.y + 4 * above.z;
    };

    std::array<std::uint32_t, kMostChildren> counts{};
    for (const Item& item : own) {
        ++counts[childOf(item)];
    }
    if (*std::max_element(counts.begin(), counts.end()) == node.count) {
        return;
    }
    std::array<std::uint32_t, kMostChildren> next{};
    std::exclusive_scan(counts.begin(), counts.end(), next.begin(), node.first);
    const auto firstChild = static_cast<std::uint32_t>(nodes_.size());
    for (std::size_t i = 0; i < kMostChildren; ++i) {
        if (counts[i] > 0) {
            nodes_.push_back({{}, next[i], counts[i]});
        }
    }
    for (const Item& item : own) {
        scratch_[next[childOf(item)]++] = item;
    }
    std::copy_n(scratch_.begin() + node.first, node.count, own.begin());
    node = {{}, firstChild, static_cast<std::uint32_t>(nodes_.size()) - firstChild, false};
}

void LooseOctree::listBoxes(std::size_t limit, std::vector<Aabb>& boxes) const
{
    std::vector<std::uint32_t> level(nodes_.empty() ? 0 : 1, 0);
    while (!level.empty() && level.size() <= limit) {
        limit -= level.size();
        std::vector<std::uint32_t> below;
        for (const std::uint32_t index : level) {
            const Node& node = nodes_[index];
            boxes.push_back(node.box);
            for (std::uint32_t i = 0; !node.leaf && i < node.count; ++i) {
                below.push_back(node.first + i);
            }
        }
        level = std::move(below);
    }
}

} // namespace tumble::physics
