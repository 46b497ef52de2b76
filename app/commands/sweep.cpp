#include "core/engine/measure/sweep.h"

#include "app/commands/inputs.h"
#include "app/commands/session.h"
#include "core/base/file.h"

namespace tumble::app {
namespace {

using scene::Value;

engine::Sweep sweepOf(const SweepOptions& options)
{
    engine::Sweep sweep{.axes = {},
                        .experiment = {options.seconds, {}, options.from, engine::Until::parse(options.until)},
                        .goal = engine::Goal::parse(options.find)};
    for (const std::string& text : options.axes) {
        sweep.axes.push_back(*engine::Axis::parse(text));
    }
    std::ranges::transform(options.tracks, std::back_inserter(sweep.experiment.measures), &engine::Measure::parse);
    return sweep;
}

Value::Record recordOf(const engine::Sweep& sweep, const engine::Trial& trial)
{
    Value::Record record;
    for (std::size_t i = 0; i < trial.values.size(); ++i) {
        record.push_back({sweep.axes[i].path, trial.values[i]});
    }
    for (std::size_t i = 0; i < trial.results.size(); ++i) {
        record.push_back({sweep.experiment.measures[i].text(), trial.results[i]});
    }
    return record;
}

/// Each warning comes once, with the first run that gave it. Gives how many runs failed.
int warnOf(const engine::Sweep& sweep, const std::vector<engine::Trial>& trials, Console& console)
{
    std::set<std::string> given;
    int failed = 0;
    for (const engine::Trial& trial : trials) {
        std::string name = "the run with";
        for (std::size_t i = 0; i < trial.values.size(); ++i) {
            name += " " + sweep.axes[i].path + "=" + Value(trial.values[i]).toJson();
        }
        for (const std::string& warning : trial.warnings) {
            if (given.insert(warning).second) {
                console.warn({warning}, name + ": ");
            }
        }
        if (!trial.error.empty()) {
            console.warn({trial.error}, name + " failed: ");
            ++failed;
        }
    }
    return failed;
}

} // namespace

bool isAxis(const std::string& text)
{
    return engine::Axis::parse(text).has_value();
}

bool isCondition(const std::string& text)
{
    return engine::Until::parse(text).has_value();
}

bool isGoal(const std::string& text)
{
    return engine::Goal::parse(text).has_value();
}

Exit sweep(const SceneOptions& scene, const SolverOptions& solver, const SweepOptions& options, Console& console)
{
    Session session(solver, console);
    Status ready = checkOutput(options.csv, scene.file);
    ready = ready ? session.open(scene) : ready;
    const Result<engine::SimulationOptions> simulation = ready ? session.simulationOptions() : ready.error();
    if (!simulation) {
        return session.fail(simulation.error());
    }
    const engine::Sweep plan = sweepOf(options);
    const Result<engine::SweepResult> result =
        engine::runSweep(session.scene(), plan, session.library(), *simulation,
                         {[&](const engine::Trial&, float share) { console.progress("sweeping", share); }});
    if (!result) {
        return session.fail(result.error().at(scene.file));
    }
    const int failed = warnOf(plan, result->trials, console);
    if (failed == std::ssize(result->trials)) {
        return session.fail(Error{"every run failed: " + result->trials.front().error}.at(scene.file));
    }
    console.warn(result->warnings);
    Value::Record report{{"runs", static_cast<int>(result->trials.size())}, {"failed", failed}};
    if (result->best) {
        report.push_back({"best", recordOf(plan, result->trials[*result->best])});
    }
    const Status written =
        options.csv.empty() ? Done{} : writeFileAtomically(options.csv, engine::sweepCsv(plan, result->trials));
    return written ? console.finish(std::move(report)) : console.fail(written.error());
}

} // namespace tumble::app
