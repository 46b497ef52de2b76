#pragma once

#include "core/exchange/gltf_entry.h"
#include "core/exchange/level.h"
#include "core/exchange/omissions.h"

namespace tumble::exchange {

/// The value of a mesh's `extras.tumble` when it is only a picture of its node's collider. A scene draws that itself.
inline constexpr const char* kPictureOfCollider = "collider";

/// Gives the level's objects the shapes that their nodes show, collide as and sense with, and their materials and
/// layers. Returns the rule for restitution, if the materials in use state one.
std::optional<scene::CombineRule> readColliders(const Entry& file, Level& level, Omissions& omissions);

/// As glTF spells it.
const char* nameOf(scene::CombineRule rule);

} // namespace tumble::exchange
