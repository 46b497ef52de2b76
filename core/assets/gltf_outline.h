#pragma once

#include "core/assets/model_outline.h"

struct aiScene;

namespace tumble::assets {

/// Assimp forgets the numbers of a glTF's nodes and meshes, and skips meshes that only colliders use. So the nodes are
/// read here, and Assimp gets a file that shows each mesh once.
struct GltfOutline {
    Outline outline; // a part for each mesh, with none of Assimp's meshes yet
    std::string meshesOnly;

    /// The scene is what Assimp made of `meshesOnly`.
    Outline withMeshesOf(const aiScene& scene) const;
};

/// Takes a .gltf or a .glb. None for one of version 1, which is left to Assimp. The error does not name the file.
Result<std::optional<GltfOutline>> outlineGltf(std::string_view bytes);

} // namespace tumble::assets
