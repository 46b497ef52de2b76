#pragma once

#include "core/engine/time/recording.h"

namespace tumble::engine {

inline constexpr std::size_t kDefaultBudget = std::size_t{512} << 20;

/// From one step to a later one.
struct StepRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    bool operator==(const StepRange&) const = default;
};

/// What has been recorded of a run so far. It never changes, so any thread may keep and read it.
struct History {
    Recording recording;
    std::optional<Recording> ghost;    // the branch that an edit in the past left behind
    std::int64_t branchStep = 0;       // where the two part
    std::size_t bytes = 0;             // of both, with their keyframes
    std::int64_t keyframeInterval = 0; // steps
};

using HistoryPtr = std::shared_ptr<const History>;

} // namespace tumble::engine
