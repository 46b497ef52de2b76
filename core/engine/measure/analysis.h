#pragma once

#include <optional>
#include <span>

namespace tumble::engine {

struct Sample {
    double x = 0.0;
    double y = 0.0;
};

struct Analysis {
    double least = 0.0;
    double most = 0.0;
    double mean = 0.0;              // of the samples
    std::optional<double> slope{};  // of the line that fits best
    std::optional<double> period{}; // in x, which must rise; none unless it repeats evenly
};

/// Samples that are not finite are left out. None if that leaves none. `weights` say how much each counts in the mean
/// and the slope; with none, all count alike.
std::optional<Analysis> analyse(std::span<const Sample> samples, std::span<const double> weights = {});

/// How many of the first samples dwarf all the rest, as the torque that starts a motor does. Most often none.
std::size_t joltOf(std::span<const Sample> samples);

} // namespace tumble::engine
