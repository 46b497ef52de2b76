#pragma once

#include "physics/shapes/box_tree.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace tumble::physics {

/// An endless grid for boxes of similar size, sorted by cell. Each box is filed under its low corner alone.
class SpatialHash {
public:
    /// No box may be wider than a cell.
    void build(std::span<const BoxTree::Item> items, float cellSize);

    /// About how many boxes are tested when each looks for its neighbours.
    double workAmongOwn() const;
    /// About how many boxes and cells a search with this box goes through.
    double workFor(const Aabb& box) const;
    /// Adds at most `limit` cells that have a box filed under them.
    void listCells(std::size_t limit, std::vector<Aabb>& cells) const;

    template <class Found>
    void overlapping(const Aabb& box, const Found& found) const
    {
        if (entries_.empty() || !box.overlaps(bounds_)) {
            return;
        }
        const auto [low, span] = cellsNear(box);
        if (Vec3 size = span;
            size.x * size.y * size.z > static_cast<float>(entries_.size()) || std::max(span.y, span.z) > kMostRows) {
            for (const Entry& entry : entries_) {
                if (overlapsWithoutBranches(box, entry.box)) {
                    found(entry.id);
                }
            }
            return;
        }
        // Hits are gathered without a branch, which would be mispredicted for most of them.
        std::array<std::uint32_t, 32> hits;
        std::size_t count = 0;
        const auto report = [&] { std::for_each_n(hits.begin(), std::exchange(count, 0), std::cref(found)); };
        const auto scan = [&](std::uint32_t from, std::uint32_t to, std::uint32_t row) {
            for (const Entry& entry : std::span(entries_.data() + starts_[from], entries_.data() + starts_[to])) {
                hits[count] = entry.id;
                count += static_cast<std::size_t>(entry.row == row) &
                         static_cast<std::size_t>(overlapsWithoutBranches(box, entry.box));
                if (count == hits.size()) {
                    report();
                }
            }
        };
        for (int z = low.z; z < low.z + span.z; ++z) {
            for (int y = low.y; y < low.y + span.y; ++y) {
                // Neighbours along x are neighbouring buckets.
                const std::uint32_t from = bucketOf({low.x, y, z});
                const std::uint32_t to = from + static_cast<std::uint32_t>(span.x);
                scan(from, std::min(to, buckets_), rowOf(y, z));
                if (to > buckets_) {
                    scan(0, to - buckets_, rowOf(y, z));
                }
            }
        }
        report();
    }

private:
    static constexpr int kMostRows = 60000; // that `rowOf` tells apart along one axis

    struct Entry {
        Aabb box;
        std::uint32_t id;
        std::uint32_t row; // tells apart the rows of cells that share buckets
    };

    static std::uint32_t rowOf(int y, int z)
    {
        return (static_cast<std::uint32_t>(y) & 0xFFFF) | static_cast<std::uint32_t>(z) << 16;
    }

    glm::ivec3 cellOf(Vec3 point) const
    {
        // Not glm::floor, which is a call into the C library on baseline x86-64.
        const Vec3 scaled = glm::clamp(point * cellsPerMetre_, -1e9f, 1e9f);
        const glm::ivec3 truncated(scaled);
        return truncated - glm::ivec3(glm::lessThan(scaled, Vec3(truncated)));
    }

    /// The first of the cells whose boxes may reach this one, and how many there are along each axis.
    std::pair<glm::ivec3, glm::ivec3> cellsNear(const Aabb& box) const
    {
        const glm::ivec3 low = cellOf(glm::max(box.min - cellSize_, bounds_.min));
        return {low, cellOf(glm::min(box.max, bounds_.max)) - low + 1};
    }

    std::uint32_t bucketOf(glm::uvec3 cell) const
    {
        return (cell.x + cell.y * 19349663U + cell.z * 83492791U) & (buckets_ - 1);
    }

    float cellSize_ = 1.0f;
    float cellsPerMetre_ = 1.0f;
    Aabb bounds_;
    std::uint32_t buckets_ = 1;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

} // namespace tumble::physics
