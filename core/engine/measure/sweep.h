#pragma once

#include "core/engine/measure/trial.h"
#include "core/scene/csv.h"

namespace tumble::engine {

inline constexpr int kMaxTrials = 100'000;

/// Evenly spaced values of a property, both ends included.
struct Axis {
    std::string path;
    double from = 0.0;
    double to = 1.0;
    int count = 2;

    /// `PATH=FROM:TO:COUNT`; none for other text.
    static std::optional<Axis> parse(const std::string& text);
    double at(int index) const;
};

/// What the first measure should be.
struct Goal {
    enum class Kind : std::uint8_t { Most, Least, Equal };

    Kind kind = Kind::Most;
    double target = 0.0;

    /// `max`, `min` or a number; none for other text.
    static std::optional<Goal> parse(const std::string& text);
};

struct Sweep {
    std::vector<Axis> axes; // one or two
    Experiment experiment;
    std::optional<Goal> goal{}; // with one axis: goes on to close in on the best value

    std::vector<std::string> paths() const;
};

struct SweepResult {
    std::vector<Trial> trials;         // the last axis runs fastest; with a goal, in order of value
    std::optional<std::size_t> best{}; // with a goal, unless every run failed
    std::vector<std::string> warnings{};
};

struct SweepListener {
    /// After each run, from any thread but never from two at once. `share` is of the whole sweep.
    std::function<void(const Trial& trial, float share)> finished{};
    /// Asked from any thread. The runs that have not finished when it gives false are left out.
    std::function<bool()> goOn{};
};

/// Runs go side by side on the options' threads, but take turns if they have fluid that may use the GPU. A run that
/// fails is marked, and the others go on. The error is for a sweep that makes no sense.
Result<SweepResult> runSweep(const scene::Scene& scene, const Sweep& sweep, ShapeLibrary& library,
                             const SimulationOptions& options, const SweepListener& listener = {});

/// A row for each trial. If any failed, a last column says why.
std::string sweepCsv(const Sweep& sweep, const std::vector<Trial>& trials, scene::CsvStyle style = {});

} // namespace tumble::engine
