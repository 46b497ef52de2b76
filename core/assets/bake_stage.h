#pragma once

#include "core/assets/bake.h"

#include <algorithm>

namespace tumble::assets {

/// A share of a bake's work: it has the threads, and tells the progress.
struct BakeStage {
    Jobs& jobs;
    const Progress& progress;
    float from = 0.0f;
    float to = 1.0f;

    BakeStage part(float begin, float end) const
    {
        return {jobs, progress, glm::mix(from, to, begin), glm::mix(from, to, end)};
    }

    /// False when cancelled.
    bool reach(float share) const { return !progress || progress(share < 1.0f ? from + share * (to - from) : to); }

    /// Calls `work(i)` for every i in [0, count), as Jobs does, but in batches. False when cancelled.
    template <class Work>
    bool forEach(std::size_t count, std::size_t grain, const Work& work) const
    {
        const std::size_t batch = std::clamp(count / 30, 8 * grain, 256 * grain);
        for (std::size_t first = 0; first < count; first += batch) {
            const std::size_t size = std::min(batch, count - first);
            jobs.forEach(size, grain, [&](std::size_t i) { work(first + i); });
            if (!reach(static_cast<float>(first + size) / static_cast<float>(count))) {
                return false;
            }
        }
        return true;
    }

    /// Calls `work(y, z)` for every row of a grid.
    template <class Work>
    bool forRows(glm::ivec3 size, const Work& work) const
    {
        return forEach(static_cast<std::size_t>(size.y) * size.z, 2,
                       [&](std::size_t row) { work(static_cast<int>(row) % size.y, static_cast<int>(row) / size.y); });
    }
};

} // namespace tumble::assets
