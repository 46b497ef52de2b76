#pragma once

#include "core/engine/shape_library.h"
#include "core/scene/scene.h"

namespace tumble::exchange {

/// In the body's frame, which has its object's pose but not its scale.
struct MassDistribution {
    float mass = 0.0f;
    Vec3 center{0.0f};
    Mat3 inertia{0.0f}; // about the centre
};

/// As a run would have it. The error starts with `id.component.field`.
Result<MassDistribution> massOf(const scene::Scene& scene, const scene::ObjectPtr& body, engine::ShapeLibrary& library);

struct PrincipalAxes {
    Vec3 moments{0.0f};
    Quat orientation{1.0f, 0.0f, 0.0f, 0.0f}; // from the axes to the body's frame

    Mat3 inertia() const;
};

PrincipalAxes principalAxesOf(const Mat3& inertia);

} // namespace tumble::exchange
