#pragma once

#include "core/assets/lanes.h"

#include <algorithm>
#include <array>
#include <span>

namespace tumble::assets {

using Corners = std::array<Vec3, 3>;

/// Four triangles side by side, so that one branch-free pass measures a point against them all.
class TrianglePacket {
public:
    explicit TrianglePacket(std::span<const Corners, kLanes> triangles)
    {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const Corners& corners = triangles[lane];
            const glm::dvec3 area =
                glm::cross(glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0]));
            const Vec3 normal(glm::length(area) > 0.0 ? glm::normalize(area) : area);
            normal_.set(lane, normal);
            for (std::size_t i = 0; i < sides_.size(); ++i) {
                const Vec3 edge = corners[(i + 1) % 3] - corners[i];
                sides_[i].start.set(lane, corners[i]);
                sides_[i].edge.set(lane, edge);
                sides_[i].inward.set(lane, glm::cross(normal, edge));
                sides_[i].inverseLengthSquared[lane] = 1.0f / std::max(lengthSquared(edge), 1e-30f);
            }
        }
    }

    /// From the nearest point of any of the triangles to the given one.
    Vec3 offsetTo(Vec3 point) const
    {
        const Lanes zero{};
        const LaneVectors at = LaneVectors::all(point);
        LaneVectors best{};
        Lanes bestSquared = zero + kInfinity;
        auto overFace = zero < 1.0f;
        for (const Side& side : sides_) {
            const LaneVectors fromStart = at - side.start;
            overFace &= fromStart.dot(side.inward) > 0.0f;
            Lanes along = fromStart.dot(side.edge) * side.inverseLengthSquared;
            along = along > 0.0f ? along : zero;
            const LaneVectors offset = fromStart - side.edge * (along < 1.0f ? along : zero + 1.0f);
            const Lanes squared = offset.dot(offset);
            best.take(squared < bestSquared, offset);
            bestSquared = squared < bestSquared ? squared : bestSquared;
        }
        const Lanes height = (at - sides_[0].start).dot(normal_);
        best.take(overFace, normal_ * height);
        bestSquared = overFace ? height * height : bestSquared;
        std::size_t nearest = 0;
        for (std::size_t lane = 1; lane < kLanes; ++lane) {
            nearest = bestSquared[lane] < bestSquared[nearest] ? lane : nearest;
        }
        return best.at(nearest);
    }

    /// Signed, by the formula of Van Oosterom and Strackee (1983).
    Lanes solidAngles(Vec3 point) const
    {
        const LaneVectors at = LaneVectors::all(point);
        const LaneVectors a = corner(0) - at;
        const LaneVectors b = corner(1) - at;
        const LaneVectors c = corner(2) - at;
        const Lanes la = roots(a.dot(a));
        const Lanes lb = roots(b.dot(b));
        const Lanes lc = roots(c.dot(c));
        return 2.0f * angles(a.dot(sides_[0].edge.cross(sides_[1].edge)),
                             la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb);
    }

    const LaneVectors& corner(std::size_t which) const { return sides_[which].start; }
    Corners triangle(std::size_t lane) const { return {corner(0).at(lane), corner(1).at(lane), corner(2).at(lane)}; }

private:
    struct Side {
        LaneVectors start;
        LaneVectors edge;
        LaneVectors inward; // zero for a triangle with no area, so that no point is over its face
        Lanes inverseLengthSquared;
    };

    std::array<Side, 3> sides_{};
    LaneVectors normal_{};
};

} // namespace tumble::assets
