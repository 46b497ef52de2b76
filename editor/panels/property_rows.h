#pragma once

#include "core/scene/property.h"
#include "core/scene/scene.h"

namespace tumble::editor {

/// One line of a property panel: a field, or for a Group the heading of the fields that follow.
struct PropertyRow {
    std::string path{};
    const scene::Property* property = nullptr;
    std::string title{}; // a key, or the name of a named material
    std::string_view unit{};
    scene::Value value{}; // of a heading: whether the group is there, and can be removed
    bool missing = false; // a heading that only offers to add its group
};

/// An object's fields. A shape shows its material and look even while they are left out.
std::vector<PropertyRow> objectRows(const scene::Scene& scene, const std::string& id);

/// The world's settings, then the scene's named materials.
std::vector<PropertyRow> worldRows(const scene::Scene& scene);

} // namespace tumble::editor
