#pragma once

#include "core/assets/model.h"
#include "core/base/file.h"

#include <map>
#include <mutex>
#include <set>

namespace tumble::assets {

/// Metres and +Y up, relative to its parent.
struct ModelNode {
    std::string name{};
    Pose pose{};
    Vec3 scale{1.0f};
    std::string part{}; // empty: it has no mesh
    std::vector<std::uint32_t> children{};
};

/// A model as its file arranges it. No node has two parents, and none is below itself.
struct ModelTree {
    std::vector<ModelNode> nodes;          // a glTF's keep their numbers
    std::vector<std::uint32_t> roots;      // a glTF may have nodes that no root leads to
    std::map<std::string, ModelPtr> parts; // each in its own frame
    bool sheared = false;                  // a pose and a scale cannot say where some node is

    /// Of a glTF that has physics, as JSON: its nodes, shapes, cameras and extensions, the `tumble` of each mesh's
    /// extras, and whether it is `animated`.
    std::string gltf;
    std::vector<std::string> gltfParts; // by the number of the mesh; empty for one with no triangles

    std::vector<std::string> warnings;        // each part has its own, of missing pictures
    std::vector<std::filesystem::path> files; // all that were read
};

using ModelTreePtr = std::shared_ptr<const ModelTree>;

/// As loadModel, but nothing is merged. The source's part is ignored.
Result<ModelTree> loadModelTree(const ModelSource& source, const LoadProgress& progress = {});

/// Keeps trees, so that a file is read once for all its parts. Any thread may use it.
class ModelTrees {
public:
    /// Loads the tree, unless it is here and none of its files has changed since.
    Result<ModelTreePtr> tree(ModelSource source, const LoadProgress& progress = {});
    /// The part that the source names. The error names the file.
    Result<Model> part(const ModelSource& source, const LoadProgress& progress = {});
    void keepOnly(const std::set<std::filesystem::path>& files);

private:
    using Stamps = std::vector<FileStamp>;
    static Stamps stampsOf(const ModelTree& tree);

    std::mutex mutex_;
    std::map<ModelSource, std::pair<ModelTreePtr, Stamps>> trees_;
};

} // namespace tumble::assets
