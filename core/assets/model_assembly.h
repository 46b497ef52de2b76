#pragma once

#include "core/assets/model.h"

namespace tumble::assets {

/// Welds, turns faces outward, and makes normals and indices. The parts come with three vertices per triangle, and a
/// normal that the file does not give is zero. None when no triangle has an area.
std::optional<Model> assembleModel(std::vector<ModelPart> parts);

} // namespace tumble::assets
