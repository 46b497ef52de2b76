#pragma once

#include "core/scene/csv.h"

#include <functional>

class QPushButton;

namespace tumble::editor {

class Chart;

/// A button with a menu that saves the chart as PNG or PDF, and its data as CSV. The actions are named `NAME csv`,
/// `NAME png` and `NAME pdf`.
QPushButton* makeExportButton(const char* name, Chart& chart, const std::function<std::string(scene::CsvStyle)>& csv);

} // namespace tumble::editor
