#pragma once

#include "core/engine/shape_library.h"
#include "core/scene/scene.h"

namespace tumble::engine {

/// In the body's frame, which has its object's pose but not its scale.
struct MassDistribution {
    float mass = 0.0f;
    Vec3 center{0.0f};
    Mat3 inertia{0.0f}; // about the centre
};

Mat3 turnedTensor(const Mat3& tensor, const Quat& rotation);

/// As a run would have it. The error starts with `id.component.field`.
Result<MassDistribution> massOf(const scene::Scene& scene, const scene::ObjectPtr& body, ShapeLibrary& library);

} // namespace tumble::engine
