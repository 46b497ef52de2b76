#pragma once

#include "core/scene/value.h"

namespace tumble::app {

/// Adds a line. Flags become 0 and 1, and text that a spreadsheet would run as a formula gets an apostrophe in front.
void appendRow(std::string& csv, const scene::Value::List& cells);

} // namespace tumble::app
