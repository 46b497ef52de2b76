#pragma once

#include "core/assets/model.h"

namespace tumble::assets {

/// Fills only `parts` and `warnings`. Parts have three vertices per triangle and no indices, and a normal that the file
/// does not give is zero. The error names the file.
Result<Model> readTriangles(const ModelSource& source);

} // namespace tumble::assets
