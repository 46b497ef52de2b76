#pragma once

#include "core/base/result.h"

#include <string_view>

namespace tumble::scene {

/// Works out what someone typed for a number, such as `0,5`, `2*3 cm`, `1 m + 4 in` or `pi/2 rad`, in the given unit of
/// the property tables. A number with no unit is already in that unit. The error says what is wrong with the text.
Result<double> readQuantity(std::string_view text, std::string_view unit);

} // namespace tumble::scene
