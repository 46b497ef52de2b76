#pragma once

#include "core/engine/measure/watch.h"
#include "core/engine/time/keyframes.h"
#include "core/engine/time/recording.h"

namespace tumble::engine {

/// A Simulation that records itself, and can be at any step that it has been at, bit for bit. Use it on one thread.
class Timeline {
public:
    /// Asked between steps. False leaves long work where it is.
    using GoOn = std::function<bool()>;

    /// The budget is in bytes. Keyframes get what the recording leaves of it. The library must outlive the timeline.
    static Result<std::unique_ptr<Timeline>> start(const scene::Scene& scene, ShapeLibrary& library,
                                                   const SimulationOptions& options, std::size_t budget);
    /// At the start of a run that was recorded earlier.
    static Result<std::unique_ptr<Timeline>> open(Recording recording, ShapeLibrary& library,
                                                  const SimulationOptions& options, std::size_t budget);
    /// Another that is the same, and goes its own way from here.
    Result<std::unique_ptr<Timeline>> fork() const;

    /// Use `start` or `open`.
    Timeline(std::unique_ptr<Simulation> simulation, Recording recording, Keyframes keyframes, ShapeLibrary& library,
             SimulationOptions options);

    /// Only for reading, and for making frames.
    Simulation& simulation() { return *simulation_; }
    const Recording& recording() const { return recording_; }
    const Keyframes& keyframes() const { return keyframes_; }
    bool inPast() const { return simulation_->steps() < recording_.lastStep(); }
    /// Whether the run's scene has yet to take some of the recorded commands.
    bool hasChangesAhead() const;

    /// In the past, one that changes the future drops it first. The edits that were made there are kept, and act now.
    Status apply(const Command& command);
    /// In the past it repeats what was recorded. At the end it records.
    Status step();
    /// To a recorded step, with the commands that came then.
    Status seek(std::int64_t step, const GoOn& goOn = {});

    /// What to measure at every step. The values of the past take `measurePast`.
    Status watch(const Watch& watch);
    bool hasGaps() const;
    /// Fills the gaps in the series, by running the recording again on the side.
    Status measurePast(const GoOn& goOn = {});

    void setBudget(std::size_t bytes);
    std::size_t bytes() const { return recording_.bytes() + keyframes_.bytes(); }
    /// Those of each step are given once, however often it is repeated.
    Warnings takeWarnings();
    /// The first step that has come out otherwise than it was recorded.
    std::optional<std::int64_t> departure() const { return departure_; }

private:
    Status record(const Command& command);
    void addMarker(Marker marker);
    void noteWarnings(bool isNew);
    void check(std::uint64_t fingerprint);
    Status rewindAndReach(std::int64_t step, const GoOn& goOn);
    Status reach(std::int64_t step, const GoOn& goOn);
    Status takeCommands(Simulation& simulation) const;
    void sample(const Simulation& simulation);
    Result<std::unique_ptr<Simulation>> simulationAt(const Simulation::Keyframe& keyframe) const;

    ShapeLibrary& library_;
    SimulationOptions options_;
    std::unique_ptr<Simulation> simulation_;
    std::unique_ptr<Simulation> scout_; // while there are gaps
    Recording recording_;
    Keyframes keyframes_;
    std::size_t budget_ = 0;
    Watch watch_;
    Warnings warnings_;
    std::int64_t heardUpTo_ = 0; // the warnings of earlier steps have been given
    std::optional<std::int64_t> departure_;
};

} // namespace tumble::engine
