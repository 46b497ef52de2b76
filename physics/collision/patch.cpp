#include "physics/collision/patch.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// A point, line or polygon that is being cut down (Sutherland and Hodgman, 1974).
class Outline {
public:
    explicit Outline(const Feature& feature) : count_(feature.count)
    {
        std::copy_n(feature.points.begin(), count_, buffers_[0].begin());
    }

    std::span<const Vec3> points() const { return {buffers_[current_].data(), static_cast<std::size_t>(count_)}; }

    /// Keeps what has dot(outward, point - through) <= slack.
    void cut(Vec3 outward, Vec3 through, float slack)
    {
        const Buffer& from = buffers_[current_];
        Buffer& to = buffers_[1 - current_];
        int kept = 0;
        Vec3 last = from[std::max(count_ - 1, 0)];
        float lastOut = glm::dot(outward, last - through) - slack;
        for (int i = 0; i < count_ && kept + 2 <= kSize; ++i) {
            const float out = glm::dot(outward, from[i] - through) - slack;
            // Both points are written, and kept by counting: branches here are mispredicted half the time.
            const bool crosses = (out > 0.0f) != (lastOut > 0.0f);
            const bool counts = count_ > 2 || i == 1; // a line has one side, not two
            to[kept] = last + (from[i] - last) * (lastOut / (lastOut - out));
            kept += static_cast<int>(crosses) & static_cast<int>(counts);
            to[kept] = from[i];
            kept += static_cast<int>(out <= 0.0f);
            last = from[i];
            lastOut = out;
        }
        count_ = kept;
        current_ = 1 - current_;
    }

private:
    static constexpr int kSize = 2 * Feature::kCapacity;
    using Buffer = std::array<Vec3, kSize>;

    std::array<Buffer, 2> buffers_;
    int current_ = 0;
    int count_;
};

/// Calls `found(point, gap)` for the corners of the incident feature that lie over the reference polygon.
template <class Found>
void clipToPolygon(const Feature& reference, const Feature& incident, Vec3 toIncident, float slack, const Found& found)
{
    const float facing = glm::dot(reference.normal, toIncident);
    if (facing < 0.2f) {
        return;
    }
    const auto& corners = reference.points;
    const Vec3 winding =
        glm::cross(corners[reference.count / 3] - corners[0], corners[2 * reference.count / 3] - corners[0]);
    const Vec3 up = glm::dot(winding, toIncident) < 0.0f ? -toIncident : toIncident;
    // Most sides cut nothing or everything, which four points at a time can tell. The last point fills the spare lanes.
    std::array<FourVectors, Feature::kCapacity / 4> blocks;
    const int blockCount = (incident.count + 3) / 4;
    for (int block = 0; block < blockCount; ++block) {
        const auto at = [&](int lane) {
            return incident.points[std::min(4 * block + lane, incident.count - 1)] - corners[0];
        };
        const std::array four{at(0), at(1), at(2), at(3)};
        const auto along = [&](int axis) { return Four{four[0][axis], four[1][axis], four[2][axis], four[3][axis]}; };
        blocks[block] = {along(0), along(1), along(2)};
    }
    struct Cut {
        Vec3 outward;
        int corner;
        float slack;
    };
    std::array<Cut, Feature::kCapacity> cuts;
    std::size_t cutCount = 0;
    for (int i = 0, last = reference.count - 1; i < reference.count; last = i++) {
        const Vec3 outward = glm::cross(corners[i] - corners[last], up);
        const Cut cut{outward, i, slack > 0.0f ? slack * glm::length(outward) : 0.0f};
        const float limit = glm::dot(outward, corners[i] - corners[0]) + cut.slack;
        FourFlags anyOut{};
        FourFlags anyIn{};
        for (int block = 0; block < blockCount; ++block) {
            const FourFlags out = blocks[block].dot(outward) > limit;
            anyOut |= out;
            anyIn |= ~out;
        }
        if (!anyOf(anyIn)) {
            return;
        }
        cuts[cutCount] = cut;
        cutCount += anyOf(anyOut) ? 1 : 0;
    }
    Outline outline(incident);
    for (const Cut& cut : std::span(cuts).first(cutCount)) {
        outline.cut(cut.outward, corners[cut.corner], cut.slack);
    }
    for (const Vec3& point : outline.points()) {
        found(point, glm::dot(point - corners[0], reference.normal) / facing);
    }
}

/// The same for two lines, which meet in more than a point only when they lie side by side.
template <class Found>
void clipToLine(const Feature& reference, const Feature& incident, Vec3 toIncident, const Found& found)
{
    const Vec3 start = reference.points[0];
    const Vec3 along = reference.points[1] - start;
    const Vec3 flat = along - toIncident * glm::dot(along, toIncident);
    const Vec3 other = incident.points[1] - incident.points[0];
    const float skew = glm::dot(glm::cross(flat, other), toIncident);
    if (lengthSquared(flat) < 0.9f * lengthSquared(along) ||
        skew * skew > 1e-3f * lengthSquared(flat) * lengthSquared(other)) {
        return;
    }
    Outline outline(incident);
    outline.cut(-flat, start, 0.0f);
    outline.cut(flat, reference.points[1], 0.0f);
    for (const Vec3& point : outline.points()) {
        const Vec3 foot = start + along * (glm::dot(point - start, flat) / lengthSquared(flat));
        found(point, glm::dot(point - foot, toIncident));
    }
}

} // namespace

float Patch::leastGap() const
{
    float least = kInfinity;
    std::for_each_n(points.begin(), count, [&least](const Point& point) { least = std::min(least, point.gap); });
    return least;
}

void Patch::reduce(float size)
{
    if (count < 2) {
        return;
    }
    // Moves the best of the remaining points into a slot, if any scores above the floor.
    int kept = 0;
    const auto keepBest = [&](float floor, const auto& score) {
        int best = -1;
        for (int i = kept; i < count; ++i) {
            if (const float value = score(points[i]); value > floor) {
                floor = value + 1e-4f * std::abs(value);
                best = i;
            }
        }
        if (best >= 0) {
            std::swap(points[kept++], points[best]);
        }
    };
    const float deepEnough = leastGap() + 1e-4f * size;
    const Vec3 tieBreak = perpendicular(normal) + 0.37f * glm::cross(normal, perpendicular(normal));
    const Vec3 start = points[0].onA;
    keepBest(-kInfinity,
             [&](const Point& p) { return p.gap <= deepEnough ? glm::dot(p.onA - start, tieBreak) : -kInfinity; });
    const Vec3 first = points[0].onA;
    const float tiny = 0.02f * size;
    keepBest(tiny * tiny, [&](const Point& p) { return lengthSquared(glm::cross(p.onA - first, normal)); });
    if (kept == 2) {
        const Vec3 second = points[1].onA;
        const Vec3 side = glm::normalize(glm::cross(normal, second - first));
        keepBest(tiny, [&](const Point& p) { return std::abs(glm::dot(p.onA - first, side)); });
        if (kept == 3) {
            // The fourth is the one that adds the most area beyond any side of the triangle.
            const Vec3 third = points[2].onA;
            const Vec3 up = glm::dot(third - first, side) > 0.0f ? normal : -normal;
            keepBest(tiny * glm::distance(first, second), [&](const Point& p) {
                const auto beyond = [&](Vec3 a, Vec3 b) { return glm::dot(glm::cross(b - a, up), p.onA - a); };
                return std::max({beyond(first, second), beyond(second, third), beyond(third, first)});
            });
        }
    }
    count = kept;
}

void Patch::takeBack(Vec3 offset)
{
    lead = offset;
    std::for_each_n(points.begin(), count, [&](Point& point) {
        point.onA -= offset;
        point.gap += glm::dot(offset, normal);
    });
}

void clipFeatures(const Feature& a, const Feature& b, float reach, float slack, Patch& patch)
{
    const Vec3 normal = patch.normal;
    const auto foundOnA = [&](Vec3 point, float gap) {
        if (gap <= reach) {
            patch.add(point, gap);
        }
    };
    const auto foundOnB = [&](Vec3 point, float gap) { foundOnA(point - gap * normal, gap); };
    if (b.count > 2 && (a.count <= 2 || -glm::dot(b.normal, normal) >= glm::dot(a.normal, normal))) {
        clipToPolygon(b, a, -normal, slack, foundOnA);
    } else if (a.count > 2) {
        clipToPolygon(a, b, normal, slack, foundOnB);
    } else if (a.count == 2 && b.count == 2) {
        clipToLine(b, a, -normal, foundOnA);
    }
}

void findPatch(const Placed& a, const Placed& b, const Separation& separation, float reach, Patch& patch)
{
    patch.count = 0;
    patch.normal = separation.normal;
    patch.lead = Vec3(0.0f);
    if (!(separation.distance <= reach) || separation.cornerToCorner) {
        return;
    }
    if (a.kind == ShapeKind::Sphere) {
        patch.add(separation.pointA, separation.distance);
        return;
    }
    const Feature feature = a.feature(patch.normal);
    if (b.kind == ShapeKind::Plane) {
        std::for_each_n(feature.points.begin(), feature.count, [&](Vec3 point) {
            if (const float gap = glm::dot(b.origin - point, patch.normal); gap <= reach) {
                patch.add(point, gap);
            }
        });
    } else {
        clipFeatures(feature, b.feature(-patch.normal), reach, 0.0f, patch);
    }

    // Clipping can miss the deepest point: off the end of a face, or on a curve between a polygon's corners.
    const float size = pairSize(a, b);
    if (separation.hasPoint && patch.leastGap() > separation.distance + 1e-3f * size) {
        patch.add(separation.pointA, separation.distance);
    } else if (patch.count == 0 && !separation.hasPoint) {
        const Separation exact = separateByGjk(a, b, reach);
        patch.normal = exact.normal;
        if (exact.distance <= reach) {
            patch.add(exact.pointA, exact.distance);
        }
    }
    patch.reduce(size);
}

} // namespace tumble::physics
