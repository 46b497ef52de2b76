#pragma once

#include "core/engine/measure/analysis.h"
#include "core/engine/time/history.h"
#include "core/scene/csv.h"

// From a recording to what the Plots dock shows. It needs no window.

namespace tumble::editor {

/// One for each step that both have. An empty `across` stands for the time.
std::vector<engine::Sample> samplesOf(const engine::Recording& recording, const std::string& across,
                                      const std::string& path);

/// How long each step took. The start counts as the first step does.
std::vector<double> durationsOf(const engine::Recording& recording);

/// The formula at even steps of its variable.
Result<std::vector<engine::Sample>> samplesOf(const std::string& formula, double from, double to);

/// The step whose sample is nearest to a point, with each axis measured against the samples' range.
std::int64_t stepNearest(std::span<const engine::Sample> samples, engine::Sample point);

/// The time and each path, with a row for each step. A ghost has columns of its own.
std::string plotsCsv(const scene::Scene& scene, const engine::History& history, const std::vector<std::string>& paths,
                     scene::CsvStyle style);

} // namespace tumble::editor
