#pragma once

#include "core/scene/scene.h"

namespace tumble::scene {

/// No `before`: the object is added. No `after`: it is removed.
struct ObjectChange {
    ObjectPtr before{};
    ObjectPtr after{};

    const std::string& id() const { return (after ? after : before)->id; }
};

struct WorldChange {
    WorldSettings before{};
    WorldSettings after{};
};

struct MaterialChange {
    std::string name{};
    std::optional<Material> before{};
    std::optional<Material> after{};
};

/// Of Scene::source.
struct SourceChange {
    std::shared_ptr<const Value> before{};
    std::shared_ptr<const Value> after{};
};

/// A change to a scene, as the state before and after. It names each object at most once, and only the end result has
/// to be valid. The functions below make edits; a Document checks and applies them.
struct Edit {
    std::vector<ObjectChange> objects{};
    std::optional<WorldChange> world{};
    std::vector<MaterialChange> materials{};
    std::optional<SourceChange> source{};

    Edit inverse() const;
    /// Whether everything is after as it was before.
    bool changesNothing() const;
    /// Makes this one edit with the effect of itself and then the later one.
    void append(const Edit& later);
};

/// Each goes under its `parent`, which may be an earlier one of the list, after the children already there.
Edit addObjects(const Scene& scene, std::vector<Object> objects);
/// Removes the objects, all below them, and the joints on any of these. An object that is more than a joint only loses
/// that component. Cloth and rope that were tied to them are untied.
Edit removeObjects(const Scene& scene, const std::vector<std::string>& ids);
/// Replaces the object of the same id.
Edit modifyObject(const Scene& scene, Object changed);
Edit changeWorld(const Scene& scene, const WorldSettings& world);
/// Adds, changes or, given none, removes a named material. Users of a removed one keep its values.
Edit changeMaterial(const Scene& scene, const std::string& name, const std::optional<Material>& material);
/// Makes the scene like another, naming only what differs.
Edit matchScene(const Scene& scene, const Scene& other);

} // namespace tumble::scene
