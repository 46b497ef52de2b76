#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace tumble {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline const Quat kNoRotation{1.0f, 0.0f, 0.0f, 0.0f};

inline float lengthSquared(Vec3 v)
{
    return glm::dot(v, v);
}

template <typename Number>
Number largestOf(const glm::vec<3, Number>& v)
{
    return std::max({v.x, v.y, v.z});
}

template <typename Number>
Number smallestOf(const glm::vec<3, Number>& v)
{
    return std::min({v.x, v.y, v.z});
}

/// Which component is largest. Of equals, the first.
inline int largestAxisOf(Vec3 v)
{
    return v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2);
}

inline bool isFinite(Vec3 v)
{
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

inline Vec3 normalizeOr(Vec3 v, Vec3 fallback)
{
    const float squared = lengthSquared(v);
    return squared > 1e-30f ? v / std::sqrt(squared) : fallback;
}

/// A unit vector at right angles to the given unit vector.
inline Vec3 perpendicular(Vec3 unit)
{
    return glm::normalize(std::abs(unit.x) > 0.5f ? Vec3(unit.y, -unit.x, 0.0f) : Vec3(0.0f, unit.z, -unit.y));
}

/// A rotation followed by a translation.
struct Pose {
    Vec3 position{0.0f};
    Quat rotation{1.0f, 0.0f, 0.0f, 0.0f};

    Vec3 toWorld(Vec3 local) const { return position + rotation * local; }
    Vec3 toLocal(Vec3 world) const { return glm::conjugate(rotation) * (world - position); }
    Pose inverse() const { return {toLocal(Vec3(0.0f)), glm::conjugate(rotation)}; }
    Pose operator*(const Pose& inner) const { return {toWorld(inner.position), rotation * inner.rotation}; }
    bool operator==(const Pose&) const = default;

    Mat4 matrix() const
    {
        Mat4 result = glm::mat4_cast(rotation);
        result[3] = Vec4(position, 1.0f);
        return result;
    }
};

/// An axis-aligned box. It starts empty.
struct Aabb {
    Vec3 min{kInfinity};
    Vec3 max{-kInfinity};

    bool empty() const { return min.x > max.x; }
    Vec3 center() const { return 0.5f * (min + max); }
    Vec3 size() const { return max - min; }
    Aabb expanded(float margin) const { return {min - margin, max + margin}; }

    void add(Vec3 point) { add(Aabb{point, point}); }

    void add(const Aabb& other)
    {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool overlaps(const Aabb& other) const
    {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
               min.z <= other.max.z && other.min.z <= max.z;
    }

    bool contains(const Aabb& other) const
    {
        return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y && other.max.y <= max.y &&
               min.z <= other.min.z && other.max.z <= max.z;
    }

    /// The box around this one after a linear map and a translation.
    Aabb transformed(const Mat3& linear, Vec3 translation) const
    {
        const Vec3 half = 0.5f * size();
        const Vec3 middle = linear * center() + translation;
        const Vec3 reach = glm::abs(linear[0]) * half.x + glm::abs(linear[1]) * half.y + glm::abs(linear[2]) * half.z;
        return {middle - reach, middle + reach};
    }
};

} // namespace tumble
