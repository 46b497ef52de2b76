#include "physics/collision/separation.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// Chooses among face and edge axes.
class AxisChoice {
public:
    explicit AxisChoice(float size) : size_(size) { best_.distance = -kInfinity; }

    float distance() const { return best_.distance; }

    void offerFace(Vec3 normal, float distance, bool secondShape)
    {
        if (std::abs(distance) < kGrazeShare * size_ && closeCount_ < close_.size()) {
            close_[closeCount_++] = normal;
        }
        // Keep the first shape's face when the second's is no better than rounding: flipping loses the warm start.
        if (distance > best_.distance + (secondShape ? 1e-4f * size_ : 0.0f)) {
            best_ = {normal, distance, Vec3(0.0f), false};
        }
    }

    /// An edge axis must be clearly better than the best face, for the same reason.
    bool edgeWins(float distance) const { return distance > best_.distance + 1e-3f * size_; }

    Separation face() const
    {
        Separation result = best_;
        result.cornerToCorner = std::any_of(close_.begin(), close_.begin() + closeCount_, [this](Vec3 other) {
            return std::abs(glm::dot(other, best_.normal)) < 0.05f;
        });
        return result;
    }

private:
    float size_;
    Separation best_;
    std::array<Vec3, 8> close_; // the face axes along which the shapes just touch
    std::size_t closeCount_ = 0;
};

/// The middle of the box's edge along `axis` that lies farthest in a direction.
Vec3 edgeMiddle(const Placed& box, int axis, Vec3 direction)
{
    const Vec3 local = direction * box.axes;
    const Vec3 half = box.shape->bounds.max;
    Vec3 middle(std::copysign(half.x, local.x), std::copysign(half.y, local.y), std::copysign(half.z, local.z));
    middle[axis] = 0.0f;
    return box.toWorld(middle);
}

/// Two edges make a face of the Minkowski difference when their arcs on the sphere of normals cross (Gregorius, "The
/// separating axis test between convex polyhedra", 2013). The arcs run from a to b and from c to d.
bool arcsCross(Vec3 a, Vec3 b, Vec3 bCrossA, Vec3 c, Vec3 d, Vec3 dCrossC)
{
    const float cSide = glm::dot(c, bCrossA);
    const float bSide = glm::dot(b, dCrossC);
    return cSide * glm::dot(d, bCrossA) < 0.0f && glm::dot(a, dCrossC) * bSide < 0.0f && cSide * bSide > 0.0f;
}

/// Works in a's frame.
Separation bestEdgeAxis(const Placed& a, const Placed& b)
{
    const Polytope& first = a.shape->polytope;
    const Polytope& second = b.shape->polytope;
    const Mat3 turn = glm::transpose(a.axes) * b.axes;
    const Vec3 shift = a.toLocal(b.origin);
    Separation best;
    best.distance = -kInfinity;
    for (const Polytope::Edge& edgeB : second.edges) {
        const Vec3 fromB = turn * second.vertices[edgeB.from] + shift;
        const Vec3 alongB = turn * (second.vertices[edgeB.to] - second.vertices[edgeB.from]);
        const Vec3 c = -(turn * second.faces[edgeB.leftFace].normal);
        const Vec3 d = -(turn * second.faces[edgeB.rightFace].normal);
        for (const Polytope::Edge& edgeA : first.edges) {
            const Vec3 fromA = first.vertices[edgeA.from];
            const Vec3 alongA = first.vertices[edgeA.to] - fromA;
            const Vec3 left = first.faces[edgeA.leftFace].normal;
            const Vec3 right = first.faces[edgeA.rightFace].normal;
            if (!arcsCross(left, right, -alongA, c, d, -alongB)) {
                continue;
            }
            Vec3 normal = glm::cross(alongA, alongB);
            if (lengthSquared(normal) < 1e-6f * lengthSquared(alongA) * lengthSquared(alongB)) {
                continue;
            }
            normal = glm::normalize(glm::dot(normal, left + right) < 0.0f ? -normal : normal);
            const float distance = glm::dot(normal, fromB - fromA);
            if (distance > best.distance) {
                const Vec3 point =
                    nearestPoints(fromA + 0.5f * alongA, 0.5f * alongA, fromB + 0.5f * alongB, 0.5f * alongB).first;
                best = {a.axes * normal, distance, a.toWorld(point)};
            }
        }
    }
    return best;
}

} // namespace

Separation separateBoxes(const Placed& a, const Placed& b, float reach)
{
    const Vec3 halfA = a.shape->bounds.max;
    const Vec3 halfB = b.shape->bounds.max;
    const Mat3 turn = glm::transpose(a.axes) * b.axes;
    const Mat3 spread(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2]));
    const Vec3 inA = a.toLocal(b.origin);
    const Vec3 inB = inA * turn;
    const Vec3 gapsA = glm::abs(inA) - halfA - spread * halfB;
    const Vec3 gapsB = glm::abs(inB) - halfB - halfA * spread;
    AxisChoice choice(pairSize(a, b));
    for (int i = 0; i < 3; ++i) {
        choice.offerFace(inA[i] < 0.0f ? -a.axes[i] : a.axes[i], gapsA[i], false);
    }
    for (int i = 0; i < 3; ++i) {
        choice.offerFace(inB[i] < 0.0f ? -b.axes[i] : b.axes[i], gapsB[i], true);
    }
    if (choice.distance() > reach) {
        return choice.face();
    }

    float widest = -kInfinity;
    int edgeA = 0;
    int edgeB = 0;
    for (int i = 0; i < 3; ++i) {
        const int i1 = (i + 1) % 3;
        const int i2 = (i + 2) % 3;
        for (int j = 0; j < 3; ++j) {
            const int j1 = (j + 1) % 3;
            const int j2 = (j + 2) % 3;
            const float sineSquared = turn[j][i1] * turn[j][i1] + turn[j][i2] * turn[j][i2];
            const float gap = std::abs(inA[i2] * turn[j][i1] - inA[i1] * turn[j][i2]) - halfA[i1] * spread[j][i2] -
                              halfA[i2] * spread[j][i1] - halfB[j1] * spread[j2][i] - halfB[j2] * spread[j1][i];
            if (sineSquared > 1e-5f && gap > widest * std::sqrt(sineSquared)) {
                widest = gap / std::sqrt(sineSquared);
                edgeA = i;
                edgeB = j;
            }
        }
    }
    if (!choice.edgeWins(widest)) {
        return choice.face();
    }
    Vec3 normal = glm::normalize(glm::cross(a.axes[edgeA], b.axes[edgeB]));
    normal = glm::dot(normal, b.origin - a.origin) < 0.0f ? -normal : normal;
    return {normal, widest,
            nearestPoints(edgeMiddle(a, edgeA, normal), a.axes[edgeA] * halfA[edgeA], edgeMiddle(b, edgeB, -normal),
                          b.axes[edgeB] * halfB[edgeB])
                .first};
}

Separation separatePolytopes(const Placed& a, const Placed& b, float reach)
{
    AxisChoice choice(pairSize(a, b));
    for (const bool second : {false, true}) {
        const Placed& owner = second ? b : a;
        const Placed& other = second ? a : b;
        for (const Polytope::Face& face : owner.shape->polytope.faces) {
            const Vec3 outward = owner.axes * face.normal;
            const float distance = glm::dot(outward, other.coreSupport(-outward) - owner.origin) - face.offset;
            choice.offerFace(second ? -outward : outward, distance, second);
            if (choice.distance() > reach) {
                return choice.face();
            }
        }
    }
    const Separation edge = bestEdgeAxis(a, b);
    return choice.edgeWins(edge.distance) ? edge : choice.face();
}

} // namespace tumble::physics
