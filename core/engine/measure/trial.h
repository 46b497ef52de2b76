#pragma once

#include "core/engine/shape_library.h"
#include "core/engine/simulation_options.h"
#include "core/scene/edit.h"

// One run of a sweep.

namespace tumble::engine {

/// What is taken from a run: a number of the report at its end, or summed up over its steps.
struct Measure {
    enum class Over : std::uint8_t { End, Max, Min, Mean, Period };

    std::string path;
    Over over = Over::End;

    /// `PATH`, `max:PATH`, `min:PATH`, `mean:PATH` or `period:PATH`.
    static Measure parse(const std::string& text);
    std::string text() const;
};

/// Ends a run when a number of the report passes a level.
struct Until {
    std::string path;
    bool rising = false;
    double level = 0.0;

    /// `PATH<LEVEL` or `PATH>LEVEL`; none for other text.
    static std::optional<Until> parse(const std::string& text);
};

struct Experiment {
    double seconds = 0.0;
    std::vector<Measure> measures{};
    double from = 0.0; // s; measures over the steps leave out what came before
    /// The run then ends between two steps, at the very crossing. A value that starts beyond the level must come back
    /// first.
    std::optional<Until> until{};
};

struct Trial {
    std::vector<double> values{};  // of the varied properties
    std::vector<double> results{}; // of the measures; none if it failed
    std::string error{};
    std::vector<std::string> warnings{};
};

/// The edit that sets these properties, which has been checked.
Result<scene::Edit> editForTrial(const scene::Scene& scene, const std::vector<std::string>& paths,
                                 const std::vector<double>& values, ShapeLibrary& library);

/// Fills in the rest of a trial whose `values` are set. It fails at once when `goOn` gives false.
void runTrial(Trial& trial, const scene::Scene& scene, const std::vector<std::string>& paths,
              const Experiment& experiment, ShapeLibrary& library, const SimulationOptions& options,
              const std::function<bool()>& goOn);

/// Whether the report of the scene has the paths that the experiment asks for. It starts a run, which may bake fields.
Status checkExperiment(const scene::Scene& scene, const Experiment& experiment, ShapeLibrary& library,
                       const assets::Progress& baking = {});

} // namespace tumble::engine
