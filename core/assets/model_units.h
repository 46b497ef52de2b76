#pragma once

#include "core/assets/model.h"

struct aiScene;

namespace tumble::assets {

/// Metres per unit of a 3MF package, which Assimp does not pass on.
float unitOf3mf(std::string_view zip);

/// The map from the file's numbers to metres with +Y up: as the source says, else as the file does. Where Assimp has
/// put the file's own into the root node, it is taken out again.
Mat3 takeUnitAndAxes(const aiScene& scene, const ModelSource& source, std::optional<float> unit3mf);

} // namespace tumble::assets
