#include "core/assets/model_outline.h"

#include "core/assets/text_encoding.h"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace tumble::assets {
namespace {

constexpr float kSkewCosine = 1e-3f; // axes that are further from square than this are sheared

/// Calls `visit(node, world)` for each node that the roots lead to, parents first.
template <class Visit>
void walk(const Outline& outline, const Mat4& top, const Visit& visit)
{
    std::vector<std::pair<std::uint32_t, Mat4>> waiting;
    const auto queue = [&](const std::vector<std::uint32_t>& nodes, const Mat4& parent) {
        std::for_each(nodes.rbegin(), nodes.rend(), [&](std::uint32_t node) { waiting.emplace_back(node, parent); });
    };
    for (queue(outline.roots, top); !waiting.empty();) {
        const Outline::Node& node = outline.nodes[waiting.back().first];
        const Mat4 world = waiting.back().second * node.transform;
        waiting.pop_back();
        visit(node, world);
        queue(node.stated.children, world);
    }
}

class NodeReader {
public:
    void add(const aiNode& node, const Mat4& pivots, std::vector<std::uint32_t>& siblings)
    {
        const Mat4 transform = pivots * glm::transpose(glm::make_mat4(&node.mTransformation.a1));
        const std::string name = asUtf8(node.mName.C_Str());
        // Assimp makes a node of its own for each of an FBX node's pivots and offsets, and one for the whole file.
        const bool invented = node.mParent == nullptr || name.find("$AssimpFbx$") != std::string::npos;
        if (invented && node.mNumMeshes == 0) {
            for (unsigned i = 0; i < node.mNumChildren; ++i) {
                add(*node.mChildren[i], transform, siblings);
            }
            return;
        }
        const auto number = static_cast<std::uint32_t>(outline.nodes.size());
        siblings.push_back(number);
        outline.nodes.push_back({.stated = {.name = name}, .part = partOf(node, name)});
        outline.nodes.back().setTransform(transform);
        std::vector<std::uint32_t> children;
        for (unsigned i = 0; i < node.mNumChildren; ++i) {
            add(*node.mChildren[i], Mat4(1.0f), children);
        }
        outline.nodes[number].stated.children = std::move(children);
    }

    Outline outline;

private:
    std::optional<std::size_t> partOf(const aiNode& node, const std::string& name)
    {
        if (node.mNumMeshes == 0) {
            return std::nullopt;
        }
        const auto [entry, added] = parts_.try_emplace({node.mMeshes, node.mMeshes + node.mNumMeshes}, parts_.size());
        if (added) {
            outline.parts.push_back({name, entry->first});
        }
        return entry->second;
    }

    std::map<std::vector<unsigned>, std::size_t> parts_;
};

} // namespace

void Outline::Node::setTransform(const Mat4& matrix)
{
    transform = matrix;
    Mat3 axes(matrix);
    stated.pose = {Vec3(matrix[3]), kNoRotation};
    stated.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (!std::isnormal(glm::determinant(axes))) {
        sheared = stated.scale != Vec3(0.0f);
        return;
    }
    stated.scale.x *= glm::determinant(axes) < 0.0f ? -1.0f : 1.0f;
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] /= stated.scale[axis];
        // Rounding must not leave an object with a scale of 0.99999994.
        stated.scale[axis] = std::abs(stated.scale[axis] - 1.0f) < 1e-6f ? 1.0f : stated.scale[axis];
    }
    for (int axis = 0; axis < 3; ++axis) {
        sheared = sheared || std::abs(glm::dot(axes[axis], axes[(axis + 1) % 3])) > kSkewCosine;
    }
    stated.pose.rotation = glm::normalize(glm::quat_cast(axes));
}

void Outline::nameParts()
{
    std::set<std::string> taken{""};
    for (std::size_t number = 0; number < parts.size(); ++number) {
        while (!taken.insert(parts[number].name).second) {
            parts[number].name += '#' + std::to_string(number);
        }
    }
}

bool Outline::isDivisible() const
{
    std::size_t uses = 0;
    walk(*this, Mat4(1.0f), [&](const Node& node, const Mat4& /*world*/) { uses += node.part ? 1 : 0; });
    return uses > 1 || !physics.empty();
}

std::vector<PlacedMesh> Outline::placedMeshes(const Mat3& toMetres) const
{
    std::vector<PlacedMesh> placed;
    walk(*this, Mat4(toMetres), [&](const Node& node, const Mat4& world) {
        // A scale of zero is how a file hides a node.
        if (node.part && Mat3(world) != Mat3(0.0f)) {
            for (const unsigned mesh : parts[*node.part].meshes) {
                placed.push_back({mesh, world});
            }
        }
    });
    return placed;
}

void Outline::arrange(const Mat3& toMetres, ModelTree& tree) const
{
    const Mat3 turn = toMetres / glm::length(toMetres[0]);
    const auto nameOf = [&](const Part& part) { return tree.parts.contains(part.name) ? part.name : std::string(); };
    tree.roots = roots;
    for (const Node& node : nodes) {
        // The parts are converted already, so each transform is only restated in the new axes.
        ModelNode& added = tree.nodes.emplace_back(node.stated);
        Quat& rotation = added.pose.rotation;
        added.pose.position = toMetres * added.pose.position + 0.0f;
        rotation = Quat(rotation.w, turn * Vec3(rotation.x, rotation.y, rotation.z) + 0.0f);
        added.scale = Mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * added.scale;
        added.part = node.part ? nameOf(parts[*node.part]) : std::string();
        tree.sheared = tree.sheared || node.sheared;
    }
    tree.gltf = physics;
    for (std::size_t number = 0; number < parts.size() && !physics.empty(); ++number) {
        tree.gltfParts.push_back(nameOf(parts[number]));
    }
}

Outline outlineOf(const aiNode& root)
{
    NodeReader reader;
    reader.add(root, Mat4(1.0f), reader.outline.roots);
    reader.outline.nameParts();
    return std::move(reader.outline);
}

} // namespace tumble::assets
