#pragma once

#include "core/engine/shape_library.h"

namespace tumble::app {

/// Has the library keep the fields that it bakes in the user's cache folder, and look there first.
void useUserCache(engine::ShapeLibrary& library);

} // namespace tumble::app
