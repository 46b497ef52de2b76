#pragma once

#include "physics/shapes/box_tree.h"

#include <span>

namespace tumble::physics {

/// An endless grid for boxes of similar size, sorted by cell. Each box is filed under its low corner alone.
class SpatialHash {
public:
    /// No box may be wider than a cell.
    void build(std::span<const BoxTree::Item> items, float cellSize);

    template <class Found>
    void overlapping(const Aabb& box, const Found& found) const
    {
        const glm::ivec3 low = cellOf(box.min - cellSize_);
        const glm::ivec3 high = cellOf(box.max);
        const Vec3 span = Vec3(high) - Vec3(low) + 1.0f;
        if (span.x * span.y * span.z > static_cast<float>(entries_.size()) || std::max(span.y, span.z) > 60000.0f) {
            for (const Entry& entry : entries_) {
                if (box.overlaps(entry.box)) {
                    found(entry.id);
                }
            }
            return;
        }
        const auto scan = [&](std::uint32_t from, std::uint32_t to, std::uint32_t row) {
            for (std::uint32_t i = starts_[from]; i < starts_[to]; ++i) {
                if (entries_[i].row == row && overlapsWithoutBranches(box, entries_[i].box)) {
                    found(entries_[i].id);
                }
            }
        };
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                // Neighbours along x are neighbouring buckets.
                const std::uint32_t from = bucketOf({low.x, y, z});
                const std::uint32_t to = from + static_cast<std::uint32_t>(span.x);
                scan(from, std::min(to, buckets_), rowOf(y, z));
                if (to > buckets_) {
                    scan(0, to - buckets_, rowOf(y, z));
                }
            }
        }
    }

private:
    struct Entry {
        Aabb box;
        std::uint32_t id;
        std::uint32_t row; // tells apart the rows of cells that share buckets
    };

    static bool overlapsWithoutBranches(const Aabb& a, const Aabb& b)
    {
        const Vec3 gap = glm::max(a.min - b.max, b.min - a.max);
        return std::max(std::max(gap.x, gap.y), gap.z) <= 0.0f;
    }

    static std::uint32_t rowOf(int y, int z)
    {
        return (static_cast<std::uint32_t>(y) & 0xFFFF) | static_cast<std::uint32_t>(z) << 16;
    }

    glm::ivec3 cellOf(Vec3 point) const { return glm::floor(glm::clamp(point / cellSize_, -1e9f, 1e9f)); }

    std::uint32_t bucketOf(glm::uvec3 cell) const
    {
        return (cell.x + cell.y * 19349663U + cell.z * 83492791U) & (buckets_ - 1);
    }

    float cellSize_ = 1.0f;
    std::uint32_t buckets_ = 1;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

} // namespace tumble::physics
