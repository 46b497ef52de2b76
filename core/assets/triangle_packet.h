#pragma once

#include "core/base/math.h"

#include <algorithm>
#include <array>
#include <span>

namespace tumble::assets {

using Corners = std::array<Vec3, 3>;

/// Four triangles side by side, so that one branch-free pass measures a point against them all.
class TrianglePacket {
public:
    static constexpr std::size_t kSize = 4;

    explicit TrianglePacket(std::span<const Corners, kSize> triangles)
    {
        for (std::size_t lane = 0; lane < kSize; ++lane) {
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
        const Vectors at{zero + point.x, zero + point.y, zero + point.z};
        Vectors best{};
        Lanes bestSquared = zero + kInfinity;
        auto overFace = zero < 1.0f;
        for (const Side& side : sides_) {
            const Vectors fromStart = at - side.start;
            overFace &= fromStart.dot(side.inward) > 0.0f;
            Lanes along = fromStart.dot(side.edge) * side.inverseLengthSquared;
            along = along > 0.0f ? along : zero;
            const Vectors offset = fromStart - side.edge * (along < 1.0f ? along : zero + 1.0f);
            const Lanes squared = offset.dot(offset);
            best.take(squared < bestSquared, offset);
            bestSquared = squared < bestSquared ? squared : bestSquared;
        }
        const Lanes height = (at - sides_[0].start).dot(normal_);
        best.take(overFace, normal_ * height);
        bestSquared = overFace ? height * height : bestSquared;
        std::size_t nearest = 0;
        for (std::size_t lane = 1; lane < kSize; ++lane) {
            nearest = bestSquared[lane] < bestSquared[nearest] ? lane : nearest;
        }
        return {best.x[nearest], best.y[nearest], best.z[nearest]};
    }

private:
    // Four floats fit the vector registers that every 64-bit processor has, so this needs no choice at run time.
    using Lanes = float __attribute__((vector_size(kSize * sizeof(float))));

    struct Vectors {
        Lanes x, y, z;

        Vectors operator-(const Vectors& other) const { return {x - other.x, y - other.y, z - other.z}; }
        Vectors operator*(Lanes factor) const { return {x * factor, y * factor, z * factor}; }
        Lanes dot(const Vectors& other) const { return x * other.x + y * other.y + z * other.z; }

        void set(std::size_t lane, Vec3 vector)
        {
            x[lane] = vector.x;
            y[lane] = vector.y;
            z[lane] = vector.z;
        }

        template <class Mask>
        void take(Mask where, const Vectors& other)
        {
            *this = {where ? other.x : x, where ? other.y : y, where ? other.z : z};
        }
    };

    struct Side {
        Vectors start;
        Vectors edge;
        Vectors inward; // zero for a triangle with no area, so that no point is over its face
        Lanes inverseLengthSquared;
    };

    std::array<Side, 3> sides_{};
    Vectors normal_{};
};

} // namespace tumble::assets
