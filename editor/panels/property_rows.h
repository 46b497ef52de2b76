#pragma once

#include "core/scene/property.h"
#include "core/scene/scene.h"

#include <bitset>

namespace tumble::editor {

/// One line of a property panel: a field, or for a Group the heading of the fields that follow.
struct PropertyRow {
    std::string path{};
    const scene::Property* property = nullptr;
    std::string title{}; // a key, or the name of a named material
    std::string_view unit{};
    scene::Value value{};    // of a heading: whether the group is there, and can be removed
    std::bitset<3> mixed{};  // the parts of the value in which the objects differ; all, if it has no parts
    bool resettable = false; // it has a default, and some object has another value
    bool missing = false;    // a heading that only offers to add its group
};

/// The fields that all of the objects have, with the paths and values of the last. A shape shows its material and look
/// even while they are left out.
std::vector<PropertyRow> objectRows(const scene::Scene& scene, const std::vector<std::string>& ids);

/// The world's settings, then the scene's named materials.
std::vector<PropertyRow> worldRows(const scene::Scene& scene);

/// As it is shown: a quaternion becomes three angles.
scene::Value shownValue(const scene::Property& property, scene::Value value);

} // namespace tumble::editor
