#include "physics/collision/spatial_hash.h"

#include <bit>
#include <numeric>

namespace tumble::physics {

void SpatialHash::build(std::span<const BoxTree::Item> items, float cellSize)
{
    cellSize_ = cellSize;
    buckets_ = std::bit_ceil(static_cast<std::uint32_t>(2 * items.size()));
    starts_.assign(buckets_ + 2, 0);
    for (const BoxTree::Item& item : items) {
        ++starts_[bucketOf(cellOf(item.box.min)) + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(items.size());
    for (const BoxTree::Item& item : items) {
        const glm::ivec3 cell = cellOf(item.box.min);
        entries_[starts_[bucketOf(cell) + 1]++] = {item.box, item.id, rowOf(cell.y, cell.z)};
    }
}

} // namespace tumble::physics
