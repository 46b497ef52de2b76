#pragma once

#include "core/scene/value.h"

namespace tumble::scene {

struct CsvStyle {
    char separator = ',';
    char decimalMark = '.';
};

/// Adds a line. Flags become 0 and 1, and a number that is not finite leaves its cell empty. Text that a spreadsheet
/// would run as a formula gets an apostrophe in front.
void appendRow(std::string& csv, const Value::List& cells, CsvStyle style = {});

} // namespace tumble::scene
