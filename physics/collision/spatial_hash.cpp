#include "physics/collision/spatial_hash.h"

#include <bit>
#include <numeric>

namespace tumble::physics {

void SpatialHash::build(std::span<const BoxTree::Item> items, float cellSize)
{
    cellSize_ = cellSize;
    cellsPerMetre_ = 1.0f / cellSize;
    buckets_ = std::bit_ceil(static_cast<std::uint32_t>(2 * items.size()));
    starts_.assign(buckets_ + 2, 0);
    Aabb bounds;
    for (const BoxTree::Item& item : items) {
        ++starts_[bucketOf(cellOf(item.box.min)) + 2];
        bounds.add(item.box);
    }
    bounds_ = bounds;
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(items.size());
    for (const BoxTree::Item& item : items) {
        const glm::ivec3 cell = cellOf(item.box.min);
        entries_[starts_[bucketOf(cell) + 1]++] = {item.box, item.id, rowOf(cell.y, cell.z)};
    }
}

double SpatialHash::workAmongOwn() const
{
    constexpr double kCellsPerSearch = 12.0; // between 2³ and 3³
    std::uint64_t squares = 0;
    for (std::size_t i = 1; i < starts_.size(); ++i) {
        const std::uint64_t count = starts_[i] - starts_[i - 1];
        squares += count * count;
    }
    return kCellsPerSearch * static_cast<double>(squares);
}

double SpatialHash::workFor(const Aabb& box) const
{
    if (entries_.empty() || !box.overlaps(bounds_)) {
        return 0.0;
    }
    const glm::dvec3 span = cellsNear(box).second;
    return std::min(span.x * span.y * span.z, static_cast<double>(entries_.size()));
}

void SpatialHash::listCells(std::size_t limit, std::vector<Aabb>& cells) const
{
    std::vector<std::array<int, 3>> occupied;
    occupied.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        const glm::ivec3 cell = cellOf(entry.box.min);
        occupied.push_back({-cell.y, cell.x, cell.z}); // from the top down, since the bottom of a pile is hidden
    }
    std::sort(occupied.begin(), occupied.end());
    occupied.erase(std::unique(occupied.begin(), occupied.end()), occupied.end());
    occupied.resize(std::min(occupied.size(), limit));
    for (const auto& [down, x, z] : occupied) {
        const Vec3 corner = cellSize_ * Vec3(x, -down, z);
        cells.push_back({corner, corner + cellSize_});
    }
}

} // namespace tumble::physics
