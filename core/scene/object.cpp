#include "core/scene/object.h"

namespace tumble::scene {

Quat Rotation::toQuat() const
{
    // Doubles, so that a quarter turn comes out as near to exact as a float can hold.
    return Quat(quaternion ? glm::normalize(glm::dquat(*quaternion)) : glm::dquat(glm::radians(glm::dvec3(degrees))));
}

Vec3 Rotation::toDegrees() const
{
    if (!quaternion) {
        return degrees;
    }
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(*quaternion)));
    const double cosY = std::hypot(m[0][0], m[0][1]);
    const double y = std::atan2(-m[0][2], cosY);
    // At a quarter turn about Y, X and Z turn about the same line, so all of the turn goes to X.
    const glm::dvec3 angles = cosY < 1e-6 ? glm::dvec3(std::atan2(-m[2][1], m[1][1]), y, 0.0)
                                          : glm::dvec3(std::atan2(m[1][2], m[2][2]), y, std::atan2(m[0][1], m[0][0]));
    return Vec3(glm::round(glm::degrees(angles) * 1e4) / 1e4) + 0.0f;
}

Placement Placement::operator*(const Object& child) const
{
    const Quat turn = child.rotation.toQuat();
    // A uniform scale commutes with the child's turn, and stays exactly uniform when it is not multiplied through.
    const bool uniform = stretch == Mat3(stretch[0][0]);
    const Mat3 axes = glm::mat3_cast(turn);
    const Mat3 inherited = uniform ? stretch : glm::transpose(axes) * stretch * axes;
    return {{toWorld(child.position), pose.rotation * turn},
            {inherited[0] * child.scale.x, inherited[1] * child.scale.y, inherited[2] * child.scale.z}};
}

void place(Object& object, const Placement& target, const Placement& frame)
{
    object.position = frame.toLocal(target.pose.position);
    if (const Quat turn = glm::conjugate(frame.pose.rotation) * target.pose.rotation;
        turn != object.rotation.toQuat()) {
        object.rotation = {.quaternion = turn};
    }
    Vec3& scale = object.scale = Vec3(1.0f);
    const Mat3 needed = glm::inverse((frame * object).stretch) * target.stretch;
    for (int axis = 0; axis < 3; ++axis) {
        scale[axis] = std::copysign(glm::length(needed[axis]), needed[axis][axis]);
    }
    scale.x *= glm::determinant(needed) * scale.x * scale.y * scale.z < 0.0f ? -1.0f : 1.0f;
}

} // namespace tumble::scene
