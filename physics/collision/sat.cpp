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

/// A polytope's vertices in another's frame, and its best face against that one.
class Side {
public:
    Side(const Placed& own, const Placed& other)
        : polytope(own.shape->polytope), turn(glm::transpose(other.axes) * own.axes)
    {
        const Vec3 shift = other.toLocal(own.origin);
        const Mat3 rows = glm::transpose(turn);
        center = turn * polytope.middle + shift;
        for (std::size_t block = 0; block < polytope.points.size(); ++block) {
            const FourVectors& from = polytope.points[block];
            points_[block] = {from.dot(rows[0]) + shift.x, from.dot(rows[1]) + shift.y, from.dot(rows[2]) + shift.z};
        }
    }

    Vec3 vertex(std::uint32_t index) const { return points_[index / 4].get(index % 4); }

    /// How far the vertices are, at the least, outside a face of the other.
    float gapFrom(const Polytope::Face& face) const
    {
        Four least = points_[0].dot(face.normal);
        for (std::size_t block = 1; block < polytope.points.size(); ++block) {
            least = lesser(least, points_[block].dot(face.normal));
        }
        return leastOf(least) - face.offset;
    }

    /// Whether the vertex nearest to the other's best face is right over it at this gap. No edge can then do better.
    bool meetsFaceAt(const Side& other, float gap, float tolerance) const
    {
        const Vec3 normal = other.best->normal;
        const Vec3 tip = vertex(
            indexOfGreatest(polytope.points.size(), [&](std::size_t block) { return points_[block].dot(-normal); }));
        const Vec3 foot = tip - std::max(gap, 0.0f) * normal;
        FourFlags outside{};
        for (const Polytope::FourFaces& four : other.polytope.planes) {
            outside |= four.heightOf(foot) > std::min(gap, 0.0f) + tolerance;
        }
        return !anyOf(outside);
    }

    using Edges = std::array<const Polytope::Edge*, 3 * kMostSatVertices>;

    /// Only an edge that comes this near to the other's best face can hold the nearest point. Returns their count.
    std::size_t findNearEdges(const Side& other, float nearness, Edges& found) const
    {
        std::array<FourFlags, kMostSatVertices / 4> near;
        for (std::size_t block = 0; block < polytope.points.size(); ++block) {
            near[block] = points_[block].dot(other.best->normal) <= other.best->offset + nearness;
        }
        std::size_t count = 0;
        for (const Polytope::Edge& edge :
             std::span(polytope.edges).first(std::min(polytope.edges.size(), found.size()))) {
            found[count] = &edge;
            count += (near[edge.from / 4][edge.from % 4] | near[edge.to / 4][edge.to % 4]) & 1;
        }
        return count;
    }

    const Polytope& polytope;
    Mat3 turn; // into the other's frame
    Vec3 center;
    const Polytope::Face* best = nullptr;

private:
    std::array<FourVectors, kMostSatVertices / 4> points_;
};

/// Four edges, and the normals of the faces beside them.
struct FourEdges {
    FourVectors along, left, right;

    /// Two edges make a face of the Minkowski difference when their arcs on the sphere of normals cross (Gregorius,
    /// "The separating axis test between convex polyhedra", 2013). The other's arc runs from c to d.
    FourFlags crossArc(Vec3 c, Vec3 d, Vec3 otherAlong) const
    {
        const Four cSide = along.dot(c);
        const Four rightSide = right.dot(otherAlong);
        return (cSide * along.dot(d) < 0.0f) & (left.dot(otherAlong) * rightSide < 0.0f) & (cSide * rightSide > 0.0f);
    }
};

/// Works in a's frame.
Separation bestEdgeAxis(const Placed& placedA, const Side& a, const Side& b, float nearness)
{
    Side::Edges edgesA;
    Side::Edges edgesB;
    const std::size_t countA = a.findNearEdges(b, nearness, edgesA);
    const std::size_t countB = b.findNearEdges(a, nearness, edgesB);
    std::array<FourEdges, std::tuple_size_v<Side::Edges> / 4> packed;
    for (std::size_t i = 0; i < countA; ++i) {
        packed[i / 4].along.set(i % 4, a.polytope.vertices[edgesA[i]->to] - a.polytope.vertices[edgesA[i]->from]);
        packed[i / 4].left.set(i % 4, a.polytope.faces[edgesA[i]->leftFace].normal);
        packed[i / 4].right.set(i % 4, a.polytope.faces[edgesA[i]->rightFace].normal);
    }
    Separation best;
    best.distance = -kInfinity;
    const auto consider = [&](std::size_t i, Vec3 fromB, Vec3 alongB) {
        const FourEdges& four = packed[i / 4];
        const Vec3 fromA = a.polytope.vertices[edgesA[i]->from];
        const Vec3 alongA = four.along.get(i % 4);
        Vec3 normal = glm::cross(alongA, alongB);
        if (lengthSquared(normal) < 1e-6f * lengthSquared(alongA) * lengthSquared(alongB)) {
            return;
        }
        normal =
            glm::normalize(glm::dot(normal, four.left.get(i % 4) + four.right.get(i % 4)) < 0.0f ? -normal : normal);
        if (const float distance = glm::dot(normal, fromB - fromA); distance > best.distance) {
            const Vec3 point =
                nearestPoints(fromA + 0.5f * alongA, 0.5f * alongA, fromB + 0.5f * alongB, 0.5f * alongB).first;
            best = {placedA.axes * normal, distance, placedA.toWorld(point)};
        }
    };
    for (const Polytope::Edge* edgeB : std::span(edgesB).first(countB)) {
        const Vec3 fromB = b.vertex(edgeB->from);
        const Vec3 alongB = b.vertex(edgeB->to) - fromB;
        const Vec3 c = -(b.turn * b.polytope.faces[edgeB->leftFace].normal);
        const Vec3 d = -(b.turn * b.polytope.faces[edgeB->rightFace].normal);
        for (std::size_t first = 0; first < countA; first += 4) {
            const unsigned filled = (1U << std::min<std::size_t>(countA - first, 4)) - 1;
            for (unsigned rest = filled & bitsOf(packed[first / 4].crossArc(c, d, alongB)); rest != 0;
                 rest &= rest - 1) {
                consider(first + std::countr_zero(rest), fromB, alongB);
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
        // No face is farther from the other shape than from its centre, so a good first guess rules most of them out.
        const std::vector<Polytope::FourFaces>& planes = own.polytope.planes;
        const auto heights = [&](std::size_t block) { return planes[block].heightOf(other.center); };
        const Polytope::Face* const guess = &own.polytope.faces[indexOfGreatest(planes.size(), heights)];
        float widest = -kInfinity;
        own.best = guess;
        const auto offer = [&](const Polytope::Face& face) {
            if (const float gap = other.gapFrom(face); gap > std::min(widest, -kGrazeShare * size)) {
                choice.offerFace(placed.axes * (second ? -face.normal : face.normal), gap, second);
                own.best = gap > widest ? &face : own.best;
                widest = std::max(widest, gap);
            }
        };
        offer(*guess);
        for (std::size_t first = 0; first < own.polytope.faces.size(); first += 4) {
            const unsigned likely = bitsOf(heights(first / 4) > std::min(widest, -kGrazeShare * size));
            for (unsigned rest = likely; rest != 0; rest &= rest - 1) {
                const std::size_t i = first + std::countr_zero(rest);
                if (i < own.polytope.faces.size() && &own.polytope.faces[i] != guess) {
                    offer(own.polytope.faces[i]);
                }
            }
        }
        return choice.distance() > reach;
    };
    Side first(a, b);
    Side second(b, a);
    if (offerFaces(a, first, second, false) || offerFaces(b, second, first, true)) {
        return choice.face();
    }
    if (second.meetsFaceAt(first, choice.distance(), 1e-4f * size) ||
        first.meetsFaceAt(second, choice.distance(), 1e-4f * size)) {
        return choice.face();
    }
    const Separation edge = bestEdgeAxis(a, first, second, std::max(std::abs(choice.distance()), reach) + 0.1f * size);
    return choice.edgeWins(edge.distance) ? edge : choice.face();
}

} // namespace tumble::physics
