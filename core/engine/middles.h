#pragma once

#include "core/engine/shape_library.h"
#include "core/scene/scene.h"
#include "render/frame/render_frame.h"

// A model's origin may be anywhere, as a CAD part's is in its assembly. These find the places that people mean instead.

namespace tumble::engine {

/// In world space: the origin of an object that is made of primitives, and the centre of mass of one with a model.
Vec3 middleOf(const scene::Scene& scene, const std::string& id, ShapeLibrary& library);

/// The origin, unless it lies well outside the box: then the box's centre.
Vec3 originWithin(const Aabb& box, Vec3 origin);

struct FlatFace {
    Vec3 middle{0.0f}; // of its area
    Vec3 corner{0.0f}; // the farthest from that
};

/// The flat, connected face on which a point of the surface lies. All of it is in world space.
std::optional<FlatFace> flatFaceAt(const render::Instance& instance, Vec3 point, Vec3 normal);

} // namespace tumble::engine
