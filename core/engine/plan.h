#pragma once

#include "core/engine/shape_library.h"
#include "core/scene/document.h"
#include "physics/joints/joint_def.h"
#include "physics/world_settings.h"

// What a scene asks of the physics, worked out from the authored state alone.

namespace tumble::engine {

physics::WorldSettings worldSettingsOf(const scene::WorldSettings& world);

/// An object in the frame of its carrier's rigid body, which has the carrier's pose but none of its stretch.
scene::Placement placementInCarrier(const scene::Scene& scene, const scene::Object& object,
                                    const scene::Object& carrier);

bool isDynamic(const scene::ObjectPtr& carrier);

struct ShapePart {
    scene::ObjectPtr object;
    scene::Placement placement; // in the body's frame
};

/// The shapes of a carrier's rigid body, in the scene's order.
std::vector<ShapePart> partsOf(const scene::Scene& scene, const scene::ObjectPtr& carrier);

/// A collider's tag is the index of its part. The error starts with `id.component.field`.
Result<physics::BodyDef> planBody(const scene::Scene& scene, const scene::ObjectPtr& carrier,
                                  const std::vector<ShapePart>& parts, ShapeLibrary& library);

struct JointPlan {
    physics::JointDef def; // without body ids and tag
    std::string carrierA;
    std::string carrierB; // empty: the world
};

JointPlan planJoint(const scene::Scene& scene, const scene::Object& object);

/// Every object whose part in a run may differ after the change, removed ones and joints on the others included.
/// Each comes once, in an order that depends only on the change.
std::vector<std::string> touchedBy(const scene::Scene& scene, const scene::ChangeSet& changes);

} // namespace tumble::engine
