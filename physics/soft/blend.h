#pragma once

#include "physics/soft/threads.h"

#include <algorithm>

namespace tumble::physics {

/// A weighted sum of points: a place on a triangle or a segment, or the way from one such place to another.
template <int Most>
struct Blend {
    std::array<SoftPoint*, Most> points{};
    std::array<float, Most> weights{};
    int count = 0;

    Vec3 sum(Vec3 SoftPoint::*member) const
    {
        Vec3 total = weights[0] * (points[0]->*member);
        for (int i = 1; i < count; ++i) {
            total += weights[i] * (points[i]->*member);
        }
        return total;
    }

    float lightness() const
    {
        float total = 0.0f;
        for (int i = 0; i < count; ++i) {
            total += weights[i] * weights[i] * points[i]->lightness;
        }
        return total;
    }

    /// Added to the lightness, it keeps a push beside a pinned point from flinging the far end of the piece.
    float leverGuard() const
    {
        float most = 0.0f;
        for (int i = 0; i < count; ++i) {
            most = std::max(most, std::abs(weights[i]) * points[i]->lightness);
        }
        return std::max(0.25f * most - lightness(), 0.0f);
    }

    void push(Vec3 impulse) const
    {
        for (int i = 0; i < count; ++i) {
            points[i]->velocity += (weights[i] * points[i]->lightness) * impulse;
        }
    }

    /// A load moves a point by load × h² ÷ inertia before anything can answer it. This asks for the inertia that keeps
    /// that within `give`, but for no more than twice the present one, since part of the load may be that inertia's
    /// own.
    void bear(float impulse, float give, float h) const
    {
        for (int i = 0; i < count; ++i) {
            SoftPoint& point = *points[i];
            const float wanted = std::abs(weights[i]) * impulse / (h * give);
            if (wanted > point.need) {
                point.need = std::max(point.need, std::min(wanted, 2.0f / (point.lightness * h * h + 1e-30f)));
            }
        }
    }
};

/// How far a loaded point may sink into what presses on it, m.
inline float giveOf(float radius)
{
    return std::min(0.25f * radius, 0.001f);
}

/// The weights of the triangle's corners at its nearest point.
inline Vec3 nearestOnTriangle(Vec3 point, Vec3 a, Vec3 b, Vec3 c)
{
    const std::array corners{a - point, b - point, c - point};
    const Vec3 normal = glm::cross(b - a, c - a);
    const Vec3 areas(glm::dot(normal, glm::cross(corners[1], corners[2])),
                     glm::dot(normal, glm::cross(corners[2], corners[0])),
                     glm::dot(normal, glm::cross(corners[0], corners[1])));
    if (areas.x > 0.0f && areas.y > 0.0f && areas.z > 0.0f) {
        return areas / (areas.x + areas.y + areas.z);
    }
    Vec3 best(1.0f, 0.0f, 0.0f);
    float least = kInfinity;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const Vec3 side = corners[to] - corners[from];
        const float share = std::clamp(-glm::dot(corners[from], side) / (lengthSquared(side) + 1e-30f), 0.0f, 1.0f);
        if (const float squared = lengthSquared(corners[from] + share * side); squared < least) {
            least = squared;
            best = Vec3(0.0f);
            best[from] = 1.0f - share;
            best[to] = share;
        }
    }
    return best;
}

} // namespace tumble::physics
