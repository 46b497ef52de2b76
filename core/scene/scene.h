#pragma once

#include "core/scene/object.h"

#include <map>
#include <set>
#include <unordered_map>

namespace tumble::scene {

struct Edit;

using Materials = std::map<std::string, Material>;

/// Wood, steel, rubber and ice. An entry of the same name in a scene's materials comes first.
const Materials& materialPresets();

/// What the user made. Only a Document changes it, so it is always valid. A copy shares the objects.
/// An id must be that of an object of the scene, unless a function says what it does with others.
class Scene {
public:
    const WorldSettings& world() const { return world_; }
    const Materials& materials() const { return materials_; }
    std::size_t size() const { return objects_.size(); }

    /// Null when there is no such object.
    ObjectPtr find(const std::string& id) const;
    /// In order. The empty id gives the objects at the top.
    std::vector<ObjectPtr> children(const std::string& id) const;
    /// The object and all below it in the file's order, parents first. The empty id gives the whole scene.
    std::vector<ObjectPtr> subtree(const std::string& id) const;
    std::vector<ObjectPtr> objects() const { return subtree({}); }

    /// In world space. The empty id gives the world's own.
    Placement placement(const std::string& id) const;
    /// The object itself or its nearest ancestor that has a body; null when there is none, and its shape is static.
    ObjectPtr bodyOf(const std::string& id) const;
    /// The material of the object, else of its nearest ancestor that has one, else the default.
    Material materialOf(const std::string& id) const;
    /// Whether the object or one of its ancestors is marked so.
    bool isHidden(const std::string& id) const { return inherits(id, &Object::hidden); }
    bool isLocked(const std::string& id) const { return inherits(id, &Object::locked); }
    /// An entry of `materials` or a preset; null when there is neither.
    const Material* namedMaterial(const std::string& name) const;
    /// An entry of `materials` only.
    std::optional<Material> ownMaterial(const std::string& name) const;

    /// Ids of the objects whose joint names this id as `a` or `b`.
    const std::set<std::string>& jointsOn(const std::string& id) const;
    /// Ids of the objects whose `materialName` is this.
    const std::set<std::string>& usersOf(const std::string& materialName) const;
    /// Ids of the objects that have a fluid.
    const std::set<std::string>& fluids() const { return fluids_; }
    /// Ids of the objects that have a cloth or a rope.
    const std::set<std::string>& softs() const { return softs_; }
    /// Ids of the objects that have a field.
    const std::set<std::string>& fields() const { return fields_; }
    /// The same for emitters, drains and meters.
    const std::set<std::string>& plumbing() const { return plumbing_; }
    /// The same for probes, and for animations.
    const std::set<std::string>& probed() const { return probed_; }
    const std::set<std::string>& animated() const { return animated_; }
    /// Whether it has a fluid or an emitter.
    bool hasParticles() const;

    /// The stem, made fit to be an id, with a number after it if it is taken.
    std::string freeId(const std::string& stem) const;
    /// An `order` after that of every child of the parent.
    double nextOrder(const std::string& parent) const;

    /// The folder that typed relative paths start from; empty: the current one.
    const std::filesystem::path& folder() const { return folder_; }
    /// The file's top record without its objects, as `Object::source`.
    const std::shared_ptr<const Value>& source() const { return source_; }

private:
    friend class Document;
    using IdIndex = std::unordered_map<std::string, std::set<std::string>>;

    bool inherits(const std::string& id, bool Object::*mark) const;
    void change(const Edit& edit);
    void insert(const ObjectPtr& object);
    void erase(const Object& object);
    void collect(const std::string& parent, std::vector<ObjectPtr>& found) const;

    WorldSettings world_;
    Materials materials_;
    std::unordered_map<std::string, ObjectPtr> objects_;
    std::unordered_map<std::string, std::set<std::pair<double, std::string>>> children_;
    IdIndex joints_;
    IdIndex materialUsers_;
    std::set<std::string> fluids_;
    std::set<std::string> softs_;
    std::set<std::string> fields_;
    std::set<std::string> plumbing_;
    std::set<std::string> probed_;
    std::set<std::string> animated_;
    std::filesystem::path folder_;
    std::shared_ptr<const Value> source_;
};

} // namespace tumble::scene
