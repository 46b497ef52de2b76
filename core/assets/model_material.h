#pragma once

#include "core/assets/model.h"

#include <functional>

struct aiMaterial;

namespace tumble::assets {

/// Gives a part what Assimp has read of its material. glTF's is taken as its specification has it, and that of older
/// formats is fitted to metalness and roughness. `image` finds a picture by the name that the material has for it.
void applyMaterial(const aiMaterial& material, bool gltf, const std::function<ImageBytes(const char*)>& image,
                   ModelPart& part);

} // namespace tumble::assets
