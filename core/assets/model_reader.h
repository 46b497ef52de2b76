#pragma once

#include "core/assets/model_wire.h"

namespace tumble::assets {

using ReadProgress = std::function<void(float)>;

/// For the reader's process only: on a damaged file it may crash, hang or take all memory. The error names the file.
Result<ModelTree> readModel(const ModelSource& source, Reading reading, const ReadProgress& progress);

} // namespace tumble::assets
