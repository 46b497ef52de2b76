#pragma once

#include "core/assets/model_tree.h"

struct aiNode;

namespace tumble::assets {

struct PlacedMesh {
    unsigned mesh = 0; // Assimp's number
    Mat4 transform{1.0f};
};

/// Which of Assimp's meshes go where, in the file's own unit and axes.
struct Outline {
    struct Part {
        std::string name{};
        std::vector<unsigned> meshes{};
    };

    struct Node {
        ModelNode stated{}; // with no part
        Mat4 transform{1.0f};
        bool sheared = false;
        std::optional<std::size_t> part{};

        /// Also takes it apart into the stated pose and scale.
        void setTransform(const Mat4& matrix);
    };

    std::vector<Node> nodes;
    std::vector<std::uint32_t> roots;
    std::vector<Part> parts;
    std::string physics; // as ModelTree::gltf
    std::vector<std::string> warnings;

    /// Gives every part a name of its own.
    void nameParts();
    bool isDivisible() const;
    /// Every use of a mesh that the roots lead to. `toMetres` scales evenly, and turns by right angles.
    std::vector<PlacedMesh> placedMeshes(const Mat3& toMetres) const;
    /// Fills in the nodes of a tree that has its parts.
    void arrange(const Mat3& toMetres, ModelTree& tree) const;
};

/// Nodes that have the same meshes share a part, which is named after the first of them.
Outline outlineOf(const aiNode& root);

} // namespace tumble::assets
