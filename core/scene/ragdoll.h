#pragma once

#include "core/base/result.h"
#include "core/scene/scene.h"

namespace tumble::scene {

struct Figure {
    float height = 1.75f; // m
    float mass = 70.0f;   // kg
    Vec3 color{0.3f, 0.62f, 0.92f};

    static constexpr float kLeastHeight = 0.3f;
    static constexpr float kMostHeight = 10.0f;
    static constexpr float kLeastMass = 0.1f;
    static constexpr float kMostMass = 20'000.0f;
};

/// A human figure of 14 capsules and 13 limited joints, for `addObjects`. The first object holds the others, and is
/// between the soles; the figure stands along its Y and faces its +Z. Ids are free in the scene.
Result<std::vector<Object>> ragdollObjects(const Scene& scene, const Figure& figure);

} // namespace tumble::scene
