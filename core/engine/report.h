#pragma once

#include "core/engine/simulation.h"
#include "core/scene/value.h"

namespace tumble::engine {

/// `world` and `objects`, as docs/command-line.md lists them.
scene::Value::Record reportOf(const Simulation& simulation);

/// One number, flag or text of the report, such as `bob.position.y` or `world.energy.total`. Only that entry is worked
/// out. It also has entries that the whole report leaves out, and failing all those, the numbers of the run's scene.
/// An acceleration or a fluid's load is null unless Simulation::weigh has asked for it. The error starts with the path.
Result<scene::Value> reportAt(const Simulation& simulation, std::string_view path);

/// The same, with a flag as 0 or 1, and NaN where there is no number.
double numberAt(const Simulation& simulation, std::string_view path);

} // namespace tumble::engine
