#pragma once

#include "core/exchange/gltf_export.h"

namespace tumble::exchange {

/// Adds motion, colliders, triggers, materials and filters. The error starts with `id.component.field`.
Status writeBodies(GltfExport& out);

} // namespace tumble::exchange
