#pragma once

#include "core/base/math.h"

namespace tumble::render {

/// Looks along its local −Z, with +Y up. The renderer fits the near and far planes to what there is to draw.
struct Camera {
    Pose pose{Vec3(0.0f, 2.0f, 10.0f)};
    float fov = 50.0f; // degrees, vertical
    /// Above zero, the picture is orthographic, and shows things as large as perspective would at this depth.
    float orthographicDepth = 0.0f;

    /// An orthographic picture reaches this many times its depth ahead of the camera, and behind it.
    static constexpr float kOrthographicReach = 50.0f;

    bool isOrthographic() const { return orthographicDepth > 0.0f; }

    static Camera lookingAt(Vec3 eye, Vec3 target, float fov = 50.0f);

    /// A three-quarter view from above that holds the whole box. `aspect` is width ÷ height.
    static Camera framing(const Aabb& box, float aspect);
};

} // namespace tumble::render
