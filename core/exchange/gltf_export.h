#pragma once

#include "core/exchange/gltf_looks.h"

#include <unordered_map>

namespace tumble::exchange {

/// A scene on its way into a glTF. It starts with a dressed node for each object; the writers add the rest.
struct GltfExport {
    struct Placed {
        int node = 0;
        scene::Placement parent{}; // of the node, in the world
    };

    /// The scene and the library must outlive it.
    GltfExport(const scene::Scene& exported, engine::ShapeLibrary& shapes, bool animated);
    GltfExport(const GltfExport&) = delete;
    GltfExport& operator=(const GltfExport&) = delete;

    /// For the node of an object's joint, cloth or rope: the id itself where the object has no other node.
    std::string nameFor(const std::string& id, const std::string& suffix) const;

    const scene::Scene& scene;
    engine::ShapeLibrary& library;
    GltfFile file;
    Omissions omissions;
    GltfLooks looks;
    std::unordered_map<std::string, Placed> placed; // by id
};

/// Whether it has a body that is not static.
bool moves(const scene::Object& object);

} // namespace tumble::exchange
