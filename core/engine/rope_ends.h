#pragma once

#include "core/scene/edit.h"

namespace tumble::engine {

/// The edit, and with it a move of each rope's end that is tied to something which the edit moves. The edit may only
/// change objects. A rope whose own fields it changes is left as it says.
scene::Edit withRopeEnds(const scene::Scene& scene, scene::Edit edit);

} // namespace tumble::engine
