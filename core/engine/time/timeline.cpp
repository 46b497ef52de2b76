#include "core/engine/time/timeline.h"

#include "core/engine/report.h"
#include "core/engine/time/command_kinds.h"

#include <utility>

namespace tumble::engine {
namespace {

constexpr std::int64_t kStepsInOneGesture = 30;

/// Not the SIMD width or the API, on which the bits do not depend.
std::string deviceOf(const Simulation& simulation)
{
    const fluid::ParticleSolver* solver = simulation.particles();
    return !solver ? "" : solver->onGpu() ? solver->deviceName() : std::string(kCpuDevice);
}

} // namespace

Timeline::Timeline(std::unique_ptr<Simulation> simulation, Recording recording, Keyframes keyframes,
                   ShapeLibrary& library, SimulationOptions options)
    : library_(library), options_(std::move(options)), simulation_(std::move(simulation)),
      recording_(std::move(recording)), keyframes_(std::move(keyframes))
{
}

Result<std::unique_ptr<Timeline>> Timeline::start(const scene::Scene& scene, ShapeLibrary& library,
                                                  const SimulationOptions& options, std::size_t budget)
{
    return open({.scene = std::make_shared<const scene::Scene>(scene)}, library, options, budget);
}

Result<std::unique_ptr<Timeline>> Timeline::open(Recording recording, ShapeLibrary& library,
                                                 const SimulationOptions& options, std::size_t budget)
{
    Result<std::unique_ptr<Simulation>> started = Simulation::start(*recording.scene, library, options);
    if (!started) {
        return started.error();
    }
    if (recording.ticks.empty()) {
        recording.ticks.add({0.0, (*started)->fingerprint()});
    }
    Keyframes keyframes(**started);
    auto timeline =
        std::make_unique<Timeline>(std::move(*started), std::move(recording), std::move(keyframes), library, options);
    timeline->setBudget(budget);
    const Status ready = timeline->takeCommands(*timeline->simulation_);
    timeline->warnings_ = timeline->simulation_->takeWarnings();
    return ready ? Result<std::unique_ptr<Timeline>>(std::move(timeline)) : ready.error();
}

Result<std::unique_ptr<Simulation>> Timeline::simulationAt(const Simulation::Keyframe& keyframe) const
{
    SimulationOptions options = options_;
    if (const fluid::ParticleSolver* solver = simulation_->particles(); solver && !solver->onGpu()) {
        options.particles = ParticleDevice::Cpu;
    }
    auto simulation = std::make_unique<Simulation>(scene::Scene(), library_, options);
    simulation->weigh(watch_.weighed());
    const Status restored = simulation->restore(keyframe);
    return restored ? Result<std::unique_ptr<Simulation>>(std::move(simulation)) : restored.error();
}

Result<std::unique_ptr<Timeline>> Timeline::fork() const
{
    Result<std::unique_ptr<Simulation>> copy = simulationAt(simulation_->keyframe());
    if (!copy) {
        return copy.error();
    }
    auto other = std::make_unique<Timeline>(std::move(*copy), recording_, keyframes_, library_, options_);
    other->budget_ = budget_;
    other->watch_ = watch_;
    return other;
}

void Timeline::setBudget(std::size_t bytes)
{
    budget_ = bytes;
    keyframes_.setBudget(bytes - std::min(recording_.bytes(), bytes));
}

bool Timeline::hasChangesAhead() const
{
    return std::any_of(
        recording_.log.begin() + simulation_->log().size(), recording_.log.end(), [](const LoggedCommand& logged) {
            return std::holds_alternative<scene::Edit>(logged.command) || std::holds_alternative<Shoot>(logged.command);
        });
}

Status Timeline::apply(const Command& command)
{
    if (!inPast()) {
        return record(command);
    }
    if (!changesTheFuture(command)) {
        recording_.log.add({recording_.lastStep(), command});
        return Done{};
    }
    const std::vector<Command> commands = catchingUp(recording_.log, simulation_->log().size(), command);
    heardUpTo_ = simulation_->steps();
    recording_.endAt(heardUpTo_);
    keyframes_.forgetAfter(heardUpTo_);
    scout_.reset();
    for (const Command& each : commands) {
        if (Status done = record(each); !done) {
            return done;
        }
    }
    return Done{};
}

Status Timeline::record(const Command& command)
{
    Status done = simulation_->apply(command);
    if (!done) {
        return done;
    }
    const LoggedCommand logged{simulation_->steps(), command};
    const bool follows = !recording_.log.empty() && logged.step - recording_.log.back().step < kStepsInOneGesture;
    recording_.log.add(logged);
    // A drag sends a command for each move of the mouse, but is one event.
    const std::optional<Marker> marker = markerFor(logged, simulation_->scene());
    if (marker && (!follows || recording_.markers.empty() || recording_.markers.back().text != marker->text)) {
        addMarker(*marker);
    }
    noteWarnings(true);
    return done;
}

void Timeline::addMarker(Marker marker)
{
    constexpr std::size_t kMostInOneStep = 20;
    const Tape<Marker>& markers = recording_.markers;
    if (markers.size() < kMostInOneStep || markers[markers.size() - kMostInOneStep].step != marker.step) {
        recording_.markers.add(std::move(marker));
    }
}

Status Timeline::takeCommands(Simulation& simulation) const
{
    const Tape<LoggedCommand>& log = recording_.log;
    for (std::size_t next = simulation.log().size(); next < log.size() && log[next].step <= simulation.steps();
         ++next) {
        if (const Status done = simulation.apply(log[next].command); !done) {
            return done.error().at("step " + std::to_string(simulation.steps()));
        }
    }
    return Done{};
}

Status Timeline::step()
{
    const bool isNew = !inPast();
    if (Status stepped = simulation_->step(); !stepped) {
        return stepped;
    }
    const std::uint64_t fingerprint = simulation_->fingerprint();
    const bool moved = fingerprint != recording_.ticks[simulation_->steps() - 1].fingerprint;
    if (isNew) {
        recording_.ticks.add({simulation_->time(), fingerprint});
        if (recording_.particleDevice.empty()) {
            recording_.particleDevice = deviceOf(*simulation_);
        }
    } else {
        check(fingerprint);
    }
    sample(*simulation_);
    setBudget(budget_);
    keyframes_.offer(*simulation_, moved);
    Status taken = takeCommands(*simulation_);
    noteWarnings(isNew);
    return taken;
}

void Timeline::check(std::uint64_t fingerprint)
{
    const std::int64_t step = simulation_->steps();
    if (departure_ || fingerprint == recording_.ticks[step].fingerprint) {
        return;
    }
    departure_ = step;
    const std::string device = deviceOf(*simulation_);
    warnings_.push_back(
        "the replay departs from the recording at step " + std::to_string(step) + " (" +
        scene::Value(std::round(simulation_->time() * 1000.0) / 1000.0).toJson() + " s)" +
        (device.empty() || device == recording_.particleDevice
             ? ""
             : ": its fluid was recorded on " + recording_.particleDevice + ", and now runs on " + device));
}

void Timeline::noteWarnings(bool isNew)
{
    const std::int64_t step = simulation_->steps();
    const bool unheard = isNew || step > heardUpTo_;
    heardUpTo_ = std::max(heardUpTo_, step);
    const Warnings breaks = simulation_->takeBreaks();
    for (std::string& warning : simulation_->takeWarnings()) {
        if (isNew && std::ranges::none_of(breaks, [&](const std::string& text) { return warning.starts_with(text); })) {
            addMarker({step, Marker::Kind::Warning, warning});
        }
        if (unheard) {
            warnings_.push_back(std::move(warning));
        }
    }
    for (std::size_t i = 0; isNew && i < breaks.size(); ++i) {
        addMarker({step, Marker::Kind::Break, breaks[i]});
    }
}

Warnings Timeline::takeWarnings()
{
    return std::exchange(warnings_, {});
}

Status Timeline::seek(std::int64_t step, const GoOn& goOn)
{
    step = std::clamp<std::int64_t>(step, 0, recording_.lastStep());
    const std::int64_t now = simulation_->steps();
    return now <= step && now >= keyframes_.before(step).state.steps ? reach(step, goOn) : rewindAndReach(step, goOn);
}

Status Timeline::rewindAndReach(std::int64_t step, const GoOn& goOn)
{
    // From an earlier step, so that there are forces and accelerations to show.
    Status done = simulation_->restore(keyframes_.before(step));
    done = done ? takeCommands(*simulation_) : done;
    noteWarnings(false);
    return done ? reach(step, goOn) : done;
}

Status Timeline::reach(std::int64_t step, const GoOn& goOn)
{
    const std::int64_t nearby = step - Keyframes::kFinestInterval;
    while (simulation_->steps() < step && (!goOn || goOn())) {
        if (Status stepped = this->step(); !stepped) {
            return stepped;
        }
        if (simulation_->steps() == nearby && keyframes_.interval() > Keyframes::kFinestInterval) {
            keyframes_.keepNearby(*simulation_);
        }
    }
    return Done{};
}

Status Timeline::watch(const Watch& watch)
{
    const std::vector<std::string> weighed = watch.weighed();
    const bool weighsMore = !std::ranges::includes(watch_.weighed(), weighed);
    watch_ = watch;
    simulation_->weigh(weighed);
    scout_.reset();
    std::erase_if(recording_.series, [&](const auto& entry) { return !watch.paths.contains(entry.first); });
    for (const std::string& path : watch.paths) {
        recording_.series.try_emplace(path);
    }
    if (recording_.lastStep() == 0 && recording_.log.empty()) {
        sample(*simulation_);
    }
    return weighsMore && simulation_->steps() > 0 ? rewindAndReach(simulation_->steps(), {}) : Done{};
}

void Timeline::sample(const Simulation& simulation)
{
    for (auto& [path, values] : recording_.series) {
        if (std::ssize(values) == simulation.steps()) {
            values.add(numberAt(simulation, path));
        }
    }
}

bool Timeline::hasGaps() const
{
    return std::ranges::any_of(recording_.series,
                               [this](const auto& entry) { return entry.second.size() < recording_.ticks.size(); });
}

Status Timeline::measurePast(const GoOn& goOn)
{
    if (!scout_ && hasGaps()) {
        std::int64_t first = recording_.lastStep();
        for (const auto& [path, values] : recording_.series) {
            first = std::min<std::int64_t>(first, std::ssize(values));
        }
        Result<std::unique_ptr<Simulation>> scout = simulationAt(keyframes_.before(first));
        if (!scout) {
            return scout.error();
        }
        scout_ = std::move(*scout);
        sample(*scout_);
    }
    while (hasGaps()) {
        if (goOn && !goOn()) {
            return Done{};
        }
        Status done = takeCommands(*scout_);
        if (done = done ? scout_->step() : done; !done) {
            return done;
        }
        sample(*scout_);
    }
    scout_.reset();
    return Done{};
}

} // namespace tumble::engine
