#pragma once

#include "core/base/result.h"
#include "core/scene/value.h"

namespace tumble::scene {

/// Reads JSON as people save it: UTF-8 or UTF-16, with a byte order mark, comments or trailing commas.
/// The error gives the line and column.
Result<Value> parseJson(std::string_view bytes);

/// Reads what someone typed for a value: JSON, a list without its brackets (`0,-1.62,0`), or else plain text.
Value parseTypedValue(std::string_view text);

} // namespace tumble::scene
