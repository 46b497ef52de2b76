#pragma once

#include "core/scene/components.h"
#include "core/scene/property.h"

namespace tumble::scene {

/// It may be NaN or infinite for a formula.
double valueOf(const Curve& curve, double time);

/// Whether it drives a part of `position` or `rotation`.
bool drivesPose(const Curve& curve);

/// As the file has it: a record from paths to formulas or lists of keys.
Value toValue(const Animation& animation);
/// The error starts with the curve's path.
Result<Animation> readAnimation(const Value& value);

/// The property of which a path within the table, such as `joint.motor.speed` or `position.y`, names one number.
Result<const Property*> findNumber(const Table& table, std::string_view path);

/// Whether each curve names a number of the table, and its keys are within that number's range.
Status checkAnimation(const Table& table, const Animation& animation);

} // namespace tumble::scene
