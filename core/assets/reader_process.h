#pragma once

#include "core/assets/model_wire.h"

#include <chrono>

namespace tumble::assets {

struct ReaderLimits {
    std::chrono::milliseconds time = std::chrono::minutes(2);
    std::optional<std::uint64_t> memoryBytes{}; // none: half of the machine's
};

/// Has the program tumble-reader read the file, so that no damage in it can harm this one. The error names the file.
Result<ModelTree> askReader(const ModelSource& source, Reading reading, const LoadProgress& progress = {},
                            const ReaderLimits& limits = {});

} // namespace tumble::assets
