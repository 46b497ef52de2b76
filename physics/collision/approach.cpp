#include "physics/collision/approach.h"

#include <algorithm>

namespace tumble::physics {

std::optional<Touch> firstTouch(const Placed& a, const Placed& b, const Separation& start, Vec3 travel, float tolerance)
{
    // The gap is a convex function of the fraction, so Newton's method never steps past its first zero.
    constexpr int kMostIterations = 32;
    Touch touch{0.0f, start};
    for (int i = 0; i < kMostIterations && touch.separation.distance > tolerance; ++i) {
        const float closing = glm::dot(touch.separation.normal, travel);
        if (closing <= 0.0f) {
            return std::nullopt;
        }
        if (touch.fraction == 1.0f) {
            break;
        }
        touch.fraction = std::min(1.0f, touch.fraction + (touch.separation.distance - 0.5f * tolerance) / closing);
        touch.separation = separate(a.moved(touch.fraction * travel), b);
    }
    return touch;
}

std::optional<Touch> realMeeting(const Placed& a, const Placed& b, const Separation& now, Vec3 travel)
{
    const float size = pairSize(a, b);
    const float graze = kGrazeShare * size;
    const float closing = glm::dot(now.normal, travel);
    if (closing <= std::max(now.distance, 1e-3f * graze) || now.distance < -graze) {
        return Touch{0.0f, now};
    }
    std::optional<Touch> touch = firstTouch(a, b, now, travel, 0.1f * graze);
    if (!touch || touch->separation.distance > graze) {
        return touch;
    }

    // Push on a little. A blow goes on deepening; after a brush the normal has turned away from the path.
    const Vec3 heading = glm::normalize(travel);
    const float steepness = glm::dot(touch->separation.normal, heading);
    if (steepness <= 0.0f) {
        return std::nullopt;
    }
    const float further = std::min((graze + touch->separation.distance) / steepness, 0.15f * size);
    const Separation beyond = separate(a.moved(touch->fraction * travel + further * heading), b);
    if (glm::dot(beyond.normal, heading) < 0.5f * steepness) {
        return std::nullopt;
    }
    touch->separation.cornerToCorner = false;
    return touch;
}

float findConvexPatch(const Placed& a, const Placed& b, const Approach& approach, Patch& patch)
{
    patch.count = 0;
    const Separation now = separate(a, b, approach.reach);
    if (now.distance > approach.reach) {
        return now.distance;
    }
    if (approach.loaded || b.kind == ShapeKind::Plane) {
        findPatch(a, b, now, approach.reach, patch);
    } else if (const std::optional<Touch> touch = realMeeting(a, b, now, approach.travel)) {
        const Vec3 lead = touch->fraction * approach.travel;
        findPatch(a.moved(lead), b, touch->separation, approach.reach, patch);
        patch.takeBack(lead);
    }
    return now.distance;
}

} // namespace tumble::physics
