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

/// A polytope's vertices in another's frame, and its best face against that one.
struct Side {
    const Polytope& polytope;
    Mat3 turn; // into the other's frame
    std::array<Vec3, kMostSatVertices> storage;
    const Polytope::Face* best = nullptr;

    Side(const Placed& own, const Placed& other)
        : polytope(own.shape->polytope), turn(glm::transpose(other.axes) * own.axes)
    {
        const Vec3 shift = other.toLocal(own.origin);
        std::transform(polytope.vertices.begin(), polytope.vertices.end(), storage.begin(),
                       [&](Vec3 v) { return turn * v + shift; });
    }

    std::span<const Vec3> vertices() const { return {storage.data(), polytope.vertices.size()}; }

    /// Only an edge that comes this near to the other's best face can hold the nearest point.
    bool isNear(const Polytope::Edge& edge, const Side& other, float nearness) const
    {
        const Vec3 normal = other.best->normal;
        return std::min(glm::dot(normal, storage[edge.from]), glm::dot(normal, storage[edge.to])) <=
               other.best->offset + nearness;
    }
};

/// Works in a's frame.
Separation bestEdgeAxis(const Placed& placedA, const Side& a, const Side& b, float nearness)
{
    std::array<const Polytope::Edge*, 3 * kMostSatVertices> nearEdges;
    std::size_t count = 0;
    for (const Polytope::Edge& edge : a.polytope.edges) {
        if (count < nearEdges.size() && a.isNear(edge, b, nearness)) {
            nearEdges[count++] = &edge;
        }
    }
    Separation best;
    best.distance = -kInfinity;
    for (const Polytope::Edge& edgeB : b.polytope.edges) {
        if (!b.isNear(edgeB, a, nearness)) {
            continue;
        }
        const Vec3 fromB = b.storage[edgeB.from];
        const Vec3 alongB = b.storage[edgeB.to] - fromB;
        const Vec3 c = -(b.turn * b.polytope.faces[edgeB.leftFace].normal);
        const Vec3 d = -(b.turn * b.polytope.faces[edgeB.rightFace].normal);
        for (const Polytope::Edge* edgeA : std::span(nearEdges).first(count)) {
            const Vec3 fromA = a.polytope.vertices[edgeA->from];
            const Vec3 alongA = a.polytope.vertices[edgeA->to] - fromA;
            const Vec3 left = a.polytope.faces[edgeA->leftFace].normal;
            const Vec3 right = a.polytope.faces[edgeA->rightFace].normal;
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
                best = {placedA.axes * normal, distance, placedA.toWorld(point)};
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
    const float size = pairSize(a, b);
    AxisChoice choice(size);
    const auto offerFaces = [&](const Placed& placed, Side& own, const Side& other, bool second) {
        float widest = -kInfinity;
        own.best = own.polytope.faces.data();
        own.polytope.forGaps(other.vertices(), [&](const Polytope::Face& face, float gap) {
            if (gap > std::min(widest, -kGrazeShare * size)) {
                choice.offerFace(placed.axes * (second ? -face.normal : face.normal), gap, second);
                own.best = gap > widest ? &face : own.best;
                widest = std::max(widest, gap);
            }
        });
        return choice.distance() > reach;
    };
    Side first(a, b);
    Side second(b, a);
    if (offerFaces(a, first, second, false) || offerFaces(b, second, first, true)) {
        return choice.face();
    }
    const Separation edge = bestEdgeAxis(a, first, second, std::max(std::abs(choice.distance()), reach) + 0.1f * size);
    return choice.edgeWins(edge.distance) ? edge : choice.face();
}

} // namespace tumble::physics
