#pragma once

#include "core/base/result.h"
#include "core/scene/edit.h"
#include "core/scene/value.h"

// A path names a property: `bob.body.mass`, `bob.position.y`, `axle.joint.motor.speed`, `world.gravity.y`, or
// `world.materials.oak.friction` for a named material. Besides x, y and z, a vector has a `length`, an `elevation`
// above the level and a `heading` from +X, in degrees. An error starts with the path and suggests the nearest name.

namespace tumble::scene {

/// Null for an optional property or a component that is left out.
Result<Value> valueAt(const Scene& scene, std::string_view path);

/// The unit of the one number that the path names. It fails for any other path.
Result<std::string_view> unitAt(const Scene& scene, std::string_view path);

/// The edit that sets a property, adding its component if need be. A record sets several fields of a component, and
/// null removes a component or resets a field. Setting a field of a named material that an object uses gives the object
/// its own copy.
Result<Edit> editAt(const Scene& scene, std::string_view path, const Value& value);

/// The edit for `PATH=VALUE`, as the command line has it.
Result<Edit> editFromAssignment(const Scene& scene, std::string_view assignment);

} // namespace tumble::scene
