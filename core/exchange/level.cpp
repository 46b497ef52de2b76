#include "core/exchange/level.h"

#include <algorithm>

namespace tumble::exchange {

scene::Object transformOf(const assets::ModelNode& node)
{
    constexpr float kFlattened = 1e-5f; // a scene cannot scale by zero
    scene::Object object{.position = node.pose.position};
    object.scale = glm::mix(node.scale, Vec3(kFlattened), glm::equal(node.scale, Vec3(0.0f)));
    if (node.pose.rotation != kNoRotation) {
        object.rotation.quaternion = node.pose.rotation;
    }
    return object;
}

Level::Level(const assets::ModelTree& tree, scene::Shape whole)
    : tree_(tree), whole_(std::move(whole)), nodes_(tree.nodes.size()), objects_(1)
{
    locateNodes();
    const auto show = [this](const std::vector<std::uint32_t>& numbers) {
        // A scale of zero is how a file switches a node off.
        std::ranges::copy_if(numbers, std::back_inserter(shown_),
                             [this](std::uint32_t number) { return tree_.nodes[number].scale != Vec3(0.0f); });
    };
    show(tree.roots);
    for (std::size_t next = 0; next < shown_.size(); ++depth_) {
        for (const std::size_t end = shown_.size(); next < end; ++next) {
            const assets::ModelNode& node = tree.nodes[shown_[next]];
            nodes_[shown_[next]].object = &objects_.emplace_back(transformOf(node));
            show(node.children);
        }
    }
    nameObjects();
}

void Level::locateNodes()
{
    for (std::uint32_t number = 0; number < nodes_.size(); ++number) {
        for (const std::uint32_t child : tree_.nodes[number].children) {
            nodes_[child].parent = number;
        }
    }
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t number = 0; number < nodes_.size(); ++number) {
        if (!nodes_[number].parent) {
            waiting.push_back(number);
        }
    }
    while (!waiting.empty()) {
        const assets::ModelNode& stated = tree_.nodes[waiting.back()];
        Node& node = nodes_[waiting.back()];
        waiting.pop_back();
        node.placement = (node.parent ? nodes_[*node.parent].placement : scene::Placement{}) * transformOf(stated);
        waiting.insert(waiting.end(), stated.children.begin(), stated.children.end());
    }
}

void Level::nameObjects()
{
    // Names that are fit to be ids go first, so that none is taken by another's numbered one.
    for (const std::uint32_t number : shown_) {
        const std::string& name = tree_.nodes[number].name;
        if (!name.empty() && name.find('.') == std::string::npos && taken_.insert(name).second) {
            nodes_[number].object->id = name;
        }
    }
    objects_.front().id = freeId(whole_.file.stem().string());
    for (const std::uint32_t number : shown_) {
        const Node& node = nodes_[number];
        if (node.object->id.empty()) {
            node.object->name = tree_.nodes[number].name;
            node.object->id = freeId(node.object->name);
        }
        node.object->parent = node.parent ? nodes_[*node.parent].object->id : objects_.front().id;
    }
}

std::string Level::freeId(std::string name)
{
    std::ranges::replace(name, '.', '_');
    const std::string stem = name.empty() ? "node" : name;
    std::string id = stem;
    while (!taken_.insert(id).second) {
        id = stem + std::to_string(nextNumbers_.try_emplace(stem, 2).first->second++);
    }
    return id;
}

scene::Shape Level::shapeOf(const std::string& part) const
{
    scene::Shape shape = whole_;
    shape.part = part;
    return shape;
}

scene::Object& Level::addChild(const scene::Object& parent, const std::string& suffix)
{
    return objects_.emplace_back(scene::Object{.id = freeId(parent.id + '_' + suffix), .parent = parent.id});
}

std::vector<scene::Object> Level::objects() const
{
    std::vector<scene::Object> kept;
    std::ranges::copy_if(objects_, std::back_inserter(kept),
                         [this](const scene::Object& object) { return !dropped_.contains(object.id); });
    return kept;
}

} // namespace tumble::exchange
