#pragma once

#include "core/base/math.h"

namespace tumble::exchange {

struct PrincipalAxes {
    Vec3 moments{0.0f};
    Quat orientation{1.0f, 0.0f, 0.0f, 0.0f}; // from the axes to the body's frame

    Mat3 inertia() const;
};

PrincipalAxes principalAxesOf(const Mat3& inertia);

} // namespace tumble::exchange
