#pragma once

#include "core/engine/shape_library.h"
#include "core/exchange/level.h"
#include "core/exchange/omissions.h"

namespace tumble::exchange {

/// What a file says of each material or body, and a scene only of its whole world.
struct StatedWorld {
    std::optional<scene::CombineRule> restitutionCombine{};
    std::optional<Vec3> gravity{};
};

/// Gives the level's objects what KHR_physics_rigid_bodies says of their nodes. The error starts with the place in
/// the file's JSON, or with `id.component.field`.
Result<StatedWorld> readPhysics(Level& level, engine::ShapeLibrary& library, Omissions& omissions);

} // namespace tumble::exchange
