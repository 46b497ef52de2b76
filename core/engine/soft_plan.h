#pragma once

#include "core/engine/shape_library.h"
#include "core/scene/scene.h"
#include "physics/soft/soft_def.h"

namespace tumble::engine {

/// What an object's cloth or rope asks of the physics, worked out from the authored state alone.
struct SoftPlan {
    physics::SoftDef def;              // its pins have no body ids
    std::vector<std::string> carriers; // of each pin; empty: the world
};

/// The shape that stands for a cloth's model in a ShapeLibrary.
scene::Shape modelShapeOf(const scene::Cloth& cloth);

/// The error starts with `id.component.field`.
Result<SoftPlan> planSoft(const scene::Scene& scene, const scene::Object& object, ShapeLibrary& library);

} // namespace tumble::engine
