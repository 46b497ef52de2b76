#include "core/engine/measure/trial.h"

#include "core/engine/measure/analysis.h"
#include "core/engine/measure/watch.h"
#include "core/engine/report.h"
#include "core/scene/json.h"
#include "core/scene/property_path.h"

namespace tumble::engine {
namespace {

// In the order of Measure::Over.
constexpr std::array<std::string_view, 5> kPrefixes{"", "max:", "min:", "mean:", "period:"};

std::vector<std::string> pathsOf(const Experiment& experiment)
{
    std::vector<std::string> paths;
    paths.reserve(experiment.measures.size() + 1);
    for (const Measure& measure : experiment.measures) {
        paths.push_back(measure.path);
    }
    if (experiment.until) {
        paths.push_back(experiment.until->path);
    }
    return paths;
}

/// Follows one measure through a run.
struct Tally {
    Measure measure;
    double last = 0.0;
    double most = -std::numeric_limits<double>::infinity();
    double least = std::numeric_limits<double>::infinity();
    double sum = 0.0;
    double weight = 0.0;
    std::vector<Sample> samples{}; // only for a period

    /// Takes the last value, which stands for a share of the step.
    void count(double time, double share)
    {
        most = std::fmax(most, last);
        least = std::fmin(least, last);
        sum += share > 0.0 ? share * last : 0.0;
        weight += share;
        if (measure.over == Measure::Over::Period) {
            samples.push_back({time, last});
        }
    }

    Result<double> result() const
    {
        switch (measure.over) {
        case Measure::Over::Max: return finite(most);
        case Measure::Over::Min: return finite(least);
        case Measure::Over::Mean: return finite(sum / weight);
        case Measure::Over::Period: return period();
        default: return finite(last);
        }
    }

    Result<double> period() const
    {
        const std::optional<double> found = analyse(samples).value_or(Analysis{}).period;
        return found ? Result<double>(*found) : Error{"it did not repeat evenly; a run needs about two whole swings"};
    }

    static Result<double> finite(double value)
    {
        return std::isfinite(value) ? Result<double>(value) : Error{"the run gave it no value"};
    }
};

Result<std::vector<double>> conduct(Simulation& run, const Experiment& experiment, const std::function<bool()>& goOn,
                                    Warnings& warnings)
{
    const std::vector<std::string> paths = pathsOf(experiment);
    run.weigh(Watch{{paths.begin(), paths.end()}}.weighed());
    const std::optional<Until>& until = experiment.until;
    const auto margin = [&] {
        return until ? (until->rising ? -1.0 : 1.0) * (numberAt(run, until->path) - until->level) : 1.0;
    };
    std::vector<Tally> tallies;
    std::ranges::transform(experiment.measures, std::back_inserter(tallies),
                           [](const Measure& each) { return Tally{each}; });
    const auto reached = [&](double seconds) { return run.time() + 0.5 / run.scene().world().stepRate > seconds; };
    for (double before = 0.0;;) {
        const double now = margin();
        const bool crossed = before > 0.0 && now <= 0.0;
        const bool ends = crossed || reached(experiment.seconds);
        const double share = crossed ? before / (before - now) : 1.0; // of the step that has just been taken
        for (Tally& tally : tallies) {
            if (ends || until || tally.measure.over != Measure::Over::End) {
                tally.last = std::lerp(crossed ? tally.last : 0.0, numberAt(run, tally.measure.path), share);
            }
            if (reached(experiment.from)) {
                tally.count(run.time() - (1.0 - share) / run.scene().world().stepRate, run.steps() > 0 ? share : 0.0);
            }
        }
        if (ends && until && !crossed) {
            warnings.push_back(until->path + ": the time was up before it crossed " +
                               scene::Value(until->level).toJson());
        }
        if (ends) {
            break;
        }
        before = now;
        if (const Status stepped = goOn() ? run.step() : Error{"cancelled"}; !stepped) {
            return stepped.error();
        }
        for (const physics::Event& event : run.world().events()) {
            if (event.kind == physics::Event::Kind::BodyFrozen) {
                return Error{"its state turned NaN or infinite"}.at(run.binding().roster().ids[event.tag]);
            }
        }
    }
    std::vector<double> results;
    for (const Tally& tally : tallies) {
        const Result<double> result = tally.result();
        if (!result) {
            return result.error().at(tally.measure.text());
        }
        results.push_back(*result);
    }
    return results;
}

} // namespace

Measure Measure::parse(const std::string& text)
{
    for (std::size_t over = 1; over < kPrefixes.size(); ++over) {
        if (text.starts_with(kPrefixes.at(over))) {
            return {text.substr(kPrefixes.at(over).size()), static_cast<Over>(over)};
        }
    }
    return {text};
}

std::string Measure::text() const
{
    return std::string(kPrefixes.at(static_cast<std::size_t>(over))) + path;
}

std::optional<Until> Until::parse(const std::string& text)
{
    const std::size_t sign = text.find_last_of("<>");
    const scene::Value level =
        sign == std::string::npos ? scene::Value() : scene::parseTypedValue(text.substr(sign + 1));
    return level.number() ? std::optional(Until{text.substr(0, sign), text[sign] == '>', *level.number()})
                          : std::nullopt;
}

Result<scene::Edit> editForTrial(const scene::Scene& scene, const std::vector<std::string>& paths,
                                 const std::vector<double>& values, ShapeLibrary& library)
{
    scene::Document document(scene);
    scene::Edit all;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const Result<scene::Edit> edit = scene::editAt(document.scene(), paths[i], values[i]);
        if (const auto applied = edit ? applyChecked(document, *edit, library) : edit.error(); !applied) {
            return applied.error();
        }
        all.append(*edit);
    }
    return all;
}

void runTrial(Trial& trial, const scene::Scene& scene, const std::vector<std::string>& paths,
              const Experiment& experiment, ShapeLibrary& library, const SimulationOptions& options,
              const std::function<bool()>& goOn)
{
    scene::Document document(scene);
    const Result<scene::Edit> edit = editForTrial(scene, paths, trial.values, library);
    const auto changed = edit ? document.apply(*edit) : edit.error();
    const auto run = changed ? Simulation::start(document.scene(), library, options) : changed.error();
    const Result<std::vector<double>> results = run ? conduct(**run, experiment, goOn, trial.warnings) : run.error();
    // A GPU that was lost under the last reading has had no step in which to warn.
    if (const Status held = results ? (*run)->holdParticles() : results.error(); held) {
        trial.results = *results;
    } else {
        trial.error = held.error().message;
    }
    std::ranges::move(run ? (*run)->takeWarnings() : Warnings(), std::back_inserter(trial.warnings));
}

Status checkExperiment(const scene::Scene& scene, const Experiment& experiment, ShapeLibrary& library,
                       const assets::Progress& baking)
{
    const auto run =
        Simulation::start(scene, library, {.threads = 1, .particles = ParticleDevice::Cpu, .baking = baking});
    if (!run) {
        return run.error();
    }
    for (const std::string& path : pathsOf(experiment)) {
        const Result<scene::Value> value = reportAt(**run, path);
        if (!value || value->text()) {
            return value ? Error{"is not a number"}.at(path) : value.error();
        }
    }
    return Done{};
}

} // namespace tumble::engine
