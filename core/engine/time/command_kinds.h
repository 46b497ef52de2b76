#pragma once

#include "core/engine/time/recording.h"

// What commands mean to a timeline.

namespace tumble::engine {

/// Whether it would make a run that is in the past go differently. Renaming, hiding, locking and probing do not, and
/// neither does the end of a drag.
bool changesTheFuture(const Command& command);

/// None for a command that only goes with another. `scene` is the run's, and gives objects their names.
std::optional<Marker> markerFor(const LoggedCommand& logged, const scene::Scene& scene);

/// What a run that has taken only the first so many commands needs in order to agree with the editor, which has sent
/// them all: the later edits as one, the same bodies held, and nothing left in the hand. The `next` command is among
/// them.
std::vector<Command> catchingUp(const Tape<LoggedCommand>& log, std::size_t taken, const Command& next);

} // namespace tumble::engine
