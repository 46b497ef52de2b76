#pragma once

#include "core/scene/edit.h"

// Edits of the tree that leave every object where it is in the world.

namespace tumble::scene {

/// An edit, and the objects that it puts forward.
struct Arranged {
    Edit edit{};
    std::vector<std::string> ids{};
};

/// Those of the objects that are not below another of them, in the scene's order.
std::vector<ObjectPtr> topsOf(const Scene& scene, const std::vector<std::string>& ids);

/// Puts the objects under a parent (the empty id: at the top), ahead of its child `next`, or with none at the end.
Edit moveObjects(const Scene& scene, const std::vector<std::string>& ids, const std::string& parent,
                 const std::string& next = {});

/// Puts the objects under a new, empty one in their midst, which is the one id.
Arranged groupObjects(const Scene& scene, const std::vector<std::string>& ids);

/// Moves the objects' children up beside them, and removes those that then hold nothing. The ids are the children's.
Arranged ungroupObjects(const Scene& scene, const std::vector<std::string>& ids);

/// Gives the object, as its own, the material and colour that it has from the ancestors it had in the scene.
void keepInheritance(const Scene& scene, Object& object);

} // namespace tumble::scene
