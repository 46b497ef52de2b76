#pragma once

#include "core/base/result.h"

#include <string>

namespace tumble::scene {

/// Works out a formula such as `0.1*sin(2*pi*t)` or `t < 2 ? 0 : 1`. It may call its one variable `t` or `x`, and its
/// angles are in radians. The error says what is wrong with the text; the value may be NaN or infinite.
Result<double> evaluate(const std::string& formula, double variable);

} // namespace tumble::scene
