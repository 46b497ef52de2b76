#include "core/scene/object.h"

namespace tumble::scene {
namespace {

Vec3 signsOf(const Mat3& stretch)
{
    return {std::copysign(1.0f, stretch[0][0]), std::copysign(1.0f, stretch[1][1]), std::copysign(1.0f, stretch[2][2])};
}

} // namespace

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

Quat Placement::mirrored(Quat turn) const
{
    const Vec3 signs = signsOf(stretch);
    return {turn.w, signs.x * signs.y * signs.z * signs * Vec3(turn.x, turn.y, turn.z)};
}

Vec3 Placement::aimed(Vec3 local) const
{
    return pose.rotation * (signsOf(stretch) * local);
}

Pose Placement::facing() const
{
    const Vec3 signs = signsOf(stretch);
    const Quat backward = signs.z < 0.0f ? pose.rotation * Quat(0.0f, 0.0f, 1.0f, 0.0f) : pose.rotation;
    return {pose.position, signs.y < 0.0f ? backward * Quat(0.0f, 0.0f, 0.0f, 1.0f) : backward};
}

Placement Placement::operator*(const Object& child) const
{
    const Quat own = child.rotation.toQuat();
    const Quat turn = mirrored(own);
    // An even scale passes through the child's turn, and stays exactly even when it is not multiplied through.
    const Vec3 sides = std::abs(stretch[0][0]) * signsOf(stretch);
    const bool even = stretch == Mat3(sides.x, 0.0f, 0.0f, 0.0f, sides.y, 0.0f, 0.0f, 0.0f, sides.z);
    const Mat3 inherited = even ? stretch : glm::transpose(glm::mat3_cast(turn)) * stretch * glm::mat3_cast(own);
    return {{toWorld(child.position), pose.rotation * turn},
            {inherited[0] * child.scale.x, inherited[1] * child.scale.y, inherited[2] * child.scale.z}};
}

void place(Object& object, const Placement& target, const Placement& frame)
{
    object.position = frame.toLocal(target.pose.position);
    if (const Quat turn = frame.mirrored(glm::conjugate(frame.pose.rotation) * target.pose.rotation);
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
