#pragma once

#include "core/exchange/gltf_export.h"

namespace tumble::exchange {

/// Adds two nodes for each joint: its own on the body b, and the one that it connects to on a.
void writeJoints(GltfExport& out);

} // namespace tumble::exchange
