#include "core/engine/measure/sweep.h"

#include "core/engine/scene_check.h"
#include "core/scene/json.h"
#include "core/scene/property_path.h"
#include "core/scene/spelling.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <thread>

namespace tumble::engine {
namespace {

using scene::Value;

// A search tries so many values on each side of the best, and so narrows by 4^6, about 4,000 times.
constexpr int kNarrowings = 6;
constexpr int kTriesEachSide = 3;

/// Makes 0.30000000000000004 the 0.3 that was meant.
double tidied(double value)
{
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 12).ptr;
    std::from_chars(text.data(), end, value);
    return value;
}

Status checkAxes(const scene::Scene& scene, const Sweep& sweep)
{
    if (sweep.axes.empty() || sweep.axes.size() > (sweep.goal ? 1U : 2U)) {
        return Error{sweep.goal ? "a search varies one property" : "a sweep varies one or two properties"};
    }
    if (sweep.experiment.measures.empty()) {
        return Error{"there is nothing to measure"};
    }
    if (sweep.experiment.from > sweep.experiment.seconds) {
        return Error{"the measuring begins after the run has ended"};
    }
    double runs = 1.0;
    for (const Axis& axis : sweep.axes) {
        if (const Result<std::string_view> unit = scene::unitAt(scene, axis.path); !unit) {
            return unit.error();
        }
        runs *= axis.count;
    }
    if (sweep.axes.size() == 2 && sweep.axes[0].path == sweep.axes[1].path) {
        return Error{"is varied twice"}.at(sweep.axes[0].path);
    }
    return runs >= 1 && runs <= kMaxTrials
               ? Status(Done{})
               : Error{"the number of runs must be from 1 to " + std::to_string(kMaxTrials)};
}

class Runner {
public:
    Runner(const scene::Scene& scene, const Sweep& sweep, ShapeLibrary& library, const SimulationOptions& options,
           const SweepListener& listener)
        : scene_(scene), sweep_(sweep), library_(library), options_(options), listener_(listener),
          expected_(sweep.goal ? kNarrowings * 2 * kTriesEachSide : 0)
    {
    }

    std::vector<Trial> trials;

    bool goesOn() const { return !listener_.goOn || listener_.goOn(); }

    /// Adds a trial for each set of values, in order.
    void run(const std::vector<std::vector<double>>& values)
    {
        expected_ += trials.empty() ? values.size() : 0;
        const int threads = options_.threads > 0 ? options_.threads : Jobs().threads();
        const bool takeTurns = options_.particles != ParticleDevice::Cpu && scene_.hasParticles();
        const int workers = takeTurns ? 1 : std::clamp(static_cast<int>(values.size()), 1, threads);
        SimulationOptions each = options_;
        each.threads = threads / workers;
        each.baking = [this](float) { return goesOn(); };
        each.goesOn = [this] { return goesOn(); };
        std::vector<std::optional<Trial>> done(values.size());
        std::atomic<std::size_t> next{0};
        const auto work = [&] {
            for (std::size_t i = next++; i < values.size() && goesOn(); i = next++) {
                done[i] = runOne(values[i], each);
            }
        };
        std::vector<std::jthread> others(workers - 1);
        std::ranges::generate(others, [&] { return std::jthread(work); });
        work();
        others.clear();
        for (std::optional<Trial>& trial : done) {
            if (trial) {
                trials.push_back(std::move(*trial));
            }
        }
    }

private:
    std::optional<Trial> runOne(const std::vector<double>& values, const SimulationOptions& options)
    {
        Trial trial{values};
        try {
            runTrial(trial, scene_, sweep_.paths(), sweep_.experiment, library_, options, [this] { return goesOn(); });
        } catch (const std::bad_alloc&) {
            trial.error = "there is not enough memory";
        }
        if (!trial.error.empty() && !goesOn()) {
            return std::nullopt;
        }
        const std::lock_guard lock(mutex_);
        if (++finished_; listener_.finished) {
            listener_.finished(trial, std::min(static_cast<float>(finished_) / static_cast<float>(expected_), 1.0f));
        }
        return trial;
    }

    const scene::Scene& scene_;
    const Sweep& sweep_;
    ShapeLibrary& library_;
    const SimulationOptions& options_;
    const SweepListener& listener_;
    std::mutex mutex_;
    std::size_t expected_;
    std::size_t finished_ = 0;
};

/// Sorts the trials by value, and finds the one that is nearest to the goal.
std::optional<std::size_t> bestOf(std::vector<Trial>& trials, const Goal& goal)
{
    std::ranges::sort(trials, {}, &Trial::values);
    const auto miss = [&](const Trial& trial) {
        const double result = trial.results.empty() ? 0.0 : trial.results.front();
        return std::pair(trial.results.empty(), goal.kind == Goal::Kind::Equal  ? std::abs(result - goal.target)
                                                : goal.kind == Goal::Kind::Most ? -result
                                                                                : result);
    };
    const auto best = std::ranges::min_element(trials, {}, miss);
    return best == trials.end() || best->results.empty() ? std::nullopt
                                                         : std::optional<std::size_t>(best - trials.begin());
}

/// Values that part the gaps on both sides of a trial.
std::vector<std::vector<double>> valuesAround(const std::vector<Trial>& trials, std::size_t best)
{
    std::set<std::vector<double>> values;
    for (const std::size_t neighbour : {best > 0 ? best - 1 : best, std::min(best + 1, trials.size() - 1)}) {
        for (int i = 1; i <= kTriesEachSide; ++i) {
            const double share = i / (kTriesEachSide + 1.0);
            values.insert({tidied(std::lerp(trials[best].values[0], trials[neighbour].values[0], share))});
        }
    }
    values.erase(trials[best].values);
    return {values.begin(), values.end()};
}

std::vector<std::string> doubtsOf(const SweepResult& result, const Sweep& sweep)
{
    const Goal& goal = *sweep.goal;
    const auto reaches = [&](double sign) {
        return std::ranges::any_of(result.trials, [&](const Trial& trial) {
            return !trial.results.empty() && sign * (trial.results.front() - goal.target) >= 0.0;
        });
    };
    if (goal.kind == Goal::Kind::Equal) {
        return reaches(1.0) && reaches(-1.0)
                   ? Warnings()
                   : Warnings{"no value in the range gives " + Value(goal.target).toJson() + "; this is the nearest"};
    }
    return *result.best == 0 || *result.best + 1 == result.trials.size()
               ? Warnings{"the best value is at an end of the range, so a better one may lie beyond it"}
               : Warnings();
}

bool isAnimated(const scene::Scene& scene, const std::string& path)
{
    const std::string owner = path.substr(0, path.find('.'));
    const scene::ObjectPtr object = scene.find(owner);
    return std::ranges::any_of(object ? object->animation : scene.world().animation, [&](const scene::Curve& curve) {
        return scene::sameWord(owner + '.' + curve.path, path);
    });
}

} // namespace

std::optional<Axis> Axis::parse(const std::string& text)
{
    const std::size_t equals = text.rfind('=');
    std::string numbers = text.substr(equals + 1);
    if (equals == std::string::npos || equals == 0 || numbers.find(',') != std::string::npos) {
        return std::nullopt;
    }
    std::ranges::replace(numbers, ':', ',');
    const Value parsed = scene::parseTypedValue(numbers);
    const Value::List* items = parsed.list();
    if (!items || items->size() != 3 || !std::ranges::all_of(*items, [](const Value& v) { return v.number(); })) {
        return std::nullopt;
    }
    const double count = *items->back().number();
    if (count < 1 || count > kMaxTrials || count != std::floor(count)) {
        return std::nullopt;
    }
    return Axis{text.substr(0, equals), *(*items)[0].number(), *(*items)[1].number(), static_cast<int>(count)};
}

double Axis::at(int index) const
{
    const double last = std::max(count - 1, 1);
    return tidied(from * ((last - index) / last) + to * (index / last));
}

std::optional<Goal> Goal::parse(const std::string& text)
{
    if (scene::sameWord(text, "max") || scene::sameWord(text, "min")) {
        return Goal{scene::sameWord(text, "max") ? Kind::Most : Kind::Least};
    }
    const Value target = scene::parseTypedValue(text);
    return target.number() ? std::optional(Goal{Kind::Equal, *target.number()}) : std::nullopt;
}

std::vector<std::string> Sweep::paths() const
{
    std::vector<std::string> all;
    std::ranges::transform(axes, std::back_inserter(all), &Axis::path);
    return all;
}

Result<SweepResult> runSweep(const scene::Scene& scene, const Sweep& sweep, ShapeLibrary& library,
                             const SimulationOptions& options, const SweepListener& listener)
{
    if (const Status sound = checkAxes(scene, sweep); !sound) {
        return sound.error();
    }
    Runner runner(scene, sweep, library, options, listener);
    const auto baking = [&runner](float) { return runner.goesOn(); };
    if (const Status sound = checkExperiment(scene, sweep.experiment, library, baking); !sound) {
        return runner.goesOn() ? Result<SweepResult>(sound.error()) : SweepResult{};
    }
    std::vector<std::vector<double>> grid{{}};
    for (const Axis& axis : sweep.axes) {
        for (const std::vector<double>& start : std::exchange(grid, {})) {
            for (int i = 0; i < axis.count; ++i) {
                grid.emplace_back(start).push_back(axis.at(i));
            }
        }
    }
    runner.run(grid);
    std::optional<std::size_t> best = sweep.goal ? bestOf(runner.trials, *sweep.goal) : std::nullopt;
    for (int round = 0; best && round < kNarrowings && runner.goesOn(); ++round) {
        runner.run(valuesAround(runner.trials, *best));
        best = bestOf(runner.trials, *sweep.goal);
    }
    SweepResult result{std::move(runner.trials), best};
    result.warnings = best ? doubtsOf(result, sweep) : Warnings();
    for (const std::string& path : sweep.paths()) {
        if (isAnimated(scene, path)) {
            result.warnings.push_back(path + ": it is animated, so its curve replaces the values that were swept");
        }
    }
    return result;
}

std::string sweepCsv(const Sweep& sweep, const std::vector<Trial>& trials, scene::CsvStyle style)
{
    const bool anyFailed = std::ranges::any_of(trials, [](const Trial& trial) { return !trial.error.empty(); });
    const std::vector<std::string> paths = sweep.paths();
    Value::List header(paths.begin(), paths.end());
    std::ranges::transform(sweep.experiment.measures, std::back_inserter(header), &Measure::text);
    const std::size_t numbers = header.size();
    header.resize(numbers + (anyFailed ? 1 : 0), "error");
    std::string csv;
    scene::appendRow(csv, header, style);
    for (const Trial& trial : trials) {
        Value::List row(trial.values.begin(), trial.values.end());
        row.insert(row.end(), trial.results.begin(), trial.results.end());
        row.resize(numbers);
        row.resize(header.size(), trial.error);
        scene::appendRow(csv, row, style);
    }
    return csv;
}

} // namespace tumble::engine
