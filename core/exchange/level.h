#pragma once

#include "core/assets/model_tree.h"
#include "core/scene/object.h"

#include <deque>
#include <unordered_set>

namespace tumble::exchange {

/// A model's nodes on their way into a scene: an object with no components for each, all under one new object.
class Level {
public:
    struct Node {
        std::optional<std::uint32_t> parent{};
        scene::Placement placement{};    // in the world
        scene::Object* object = nullptr; // null for one that the file does not show
    };

    /// `whole` is the shape of all the file. The tree must outlive the level.
    Level(const assets::ModelTree& tree, scene::Shape whole);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    const assets::ModelTree& tree() const { return tree_; }
    /// By the tree's numbers.
    const std::vector<Node>& nodes() const { return nodes_; }
    /// The nodes that have objects, parents first.
    const std::vector<std::uint32_t>& shown() const { return shown_; }
    int depth() const { return depth_; }

    scene::Shape shapeOf(const std::string& part) const;
    /// A new object at the other's place, whose id is the other's with the suffix.
    scene::Object& addChild(const scene::Object& parent, const std::string& suffix);
    /// Leaves out an object that has no children.
    void drop(const scene::Object& object) { dropped_.insert(object.id); }
    /// Parents first, so the first is the one on top.
    std::vector<scene::Object> objects() const;

private:
    void locateNodes();
    void nameObjects();
    std::string freeId(std::string name);

    const assets::ModelTree& tree_;
    scene::Shape whole_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> shown_;
    int depth_ = 0;
    std::deque<scene::Object> objects_; // which keeps their addresses
    std::unordered_set<std::string> taken_{"world"};
    std::map<std::string, std::size_t> nextNumbers_;
    std::unordered_set<std::string> dropped_;
};

/// An object that has the node's transform and nothing else.
scene::Object transformOf(const assets::ModelNode& node);

} // namespace tumble::exchange
