#pragma once

#include "core/engine/command.h"
#include "core/engine/tape.h"
#include "core/scene/document.h"

namespace tumble::engine {

/// A run after so many steps, and before the commands that came then.
struct Tick {
    double time = 0.0;             // s
    std::uint64_t fingerprint = 0; // see Simulation::fingerprint
};

inline constexpr std::string_view kCpuDevice = "the CPU";

struct Marker {
    enum class Kind : std::uint8_t { Edit, Hand, Break, Warning };

    std::int64_t step = 0;
    Kind kind = Kind::Edit;
    std::string text{};
};

/// A value for each tick, or NaN where there was none. It is shorter while it is still being worked out.
using Series = Tape<double>;

/// All that it takes to run a scene again to the same bits. A copy costs little, and any thread may read it.
struct Recording {
    std::shared_ptr<const scene::Scene> scene{}; // as the run began
    Tape<LoggedCommand> log{};
    Tape<Tick> ticks{};           // one more than there are steps
    Tape<Marker> markers{};       // in order of step
    std::string particleDevice{}; // that it was made on; empty if it has no fluid
    /// By their paths in the report. A file holds none, since they follow from the rest.
    std::map<std::string, Series> series{};

    std::int64_t lastStep() const { return static_cast<std::int64_t>(ticks.size()) - 1; }
    double timeAt(std::int64_t step) const;
    std::int64_t stepNear(double time) const;
    /// Null for a path that is not watched.
    const Series* find(const std::string& path) const;
    /// As the user had it at the end.
    Result<scene::Document> editedScene() const;
    /// About how much memory it takes beside its scene.
    std::size_t bytes() const;
    /// Forgets all that came after this step's commands.
    void endAt(std::int64_t step);
};

} // namespace tumble::engine
