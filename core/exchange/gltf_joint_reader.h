#pragma once

#include "core/exchange/gltf_entry.h"
#include "core/exchange/level.h"
#include "core/exchange/omissions.h"

namespace tumble::exchange {

/// glTF builds a joint from limits on single axes. This gives each the nearest of the scene's kinds of joint. The
/// level's objects must have their bodies and shapes.
void readJoints(const Entry& file, Level& level, Omissions& omissions);

} // namespace tumble::exchange
