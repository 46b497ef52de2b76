#pragma once

#include "core/exchange/gltf_entry.h"
#include "core/exchange/omissions.h"
#include "core/scene/components.h"

// The shapes of KHR_implicit_shapes, which glTF 2.1 has in its core. glTF never mirrors one, as a scene does, so both
// functions are told whether the object's scale turns it `upsideDown`.

namespace tumble::exchange {

/// None for a type that is not known. What it approximates is listed under the id.
std::optional<scene::Shape> readImplicitShape(const Entry& entry, bool upsideDown, const std::string& id,
                                              Omissions& omissions);

/// Null for a hull or a mesh.
scene::Value implicitShapeOf(const scene::Shape& shape, bool upsideDown);

} // namespace tumble::exchange
