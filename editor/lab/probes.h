#pragma once

#include "core/engine/measure/quantities.h"
#include "editor/document/workspace.h"

class QMenu;

// Choosing what to measure. Paths are whole ones, such as `ball.position.y`.

namespace tumble::editor {

bool isPlotted(const scene::Scene& scene, const std::string& path);
/// Each is one undo step.
void setPlotted(Workspace& workspace, const std::string& path, bool plotted);

/// Such as "Ball: position y (m)".
QString withUnit(const engine::Caption& caption);

using PathChosen = std::function<void(const std::string& path)>;

/// Adds an action for each quantity of an object or of "world", and for its distance and angle to the other selected
/// objects. Each is named by its path.
void addQuantities(QMenu& menu, const Workspace& workspace, const std::string& owner, const PathChosen& chosen);
/// The same for the properties that are numbers.
void addNumbers(QMenu& menu, const Workspace& workspace, const std::string& owner, const PathChosen& chosen);

/// Adds a submenu for the world and for each object worth choosing, which `fill` fills when it opens.
void addOwners(QMenu& menu, const Workspace& workspace, const std::function<void(QMenu&, const std::string&)>& fill);

/// The owner's quantities, each with a tick while it is plotted.
void addPlotChoices(QMenu& menu, Workspace& workspace, const std::string& owner);
/// Arrows, trail and strobe, for a body. They go to all of the selected ones.
void addShowChoices(QMenu& menu, Workspace& workspace, const std::string& id);

} // namespace tumble::editor
