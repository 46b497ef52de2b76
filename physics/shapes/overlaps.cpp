#include "physics/shapes/overlaps.h"

#include <algorithm>
#include <tuple>

namespace tumble::physics {
namespace {

// Rays along each side of the mesh's shadow.
constexpr int kRaysToLook = 48;
constexpr int kRaysToMeasure = 384;
constexpr double kMostCrossings = 1e6;
constexpr double kLeastSoundShare = 0.8; // of the rays: with fewer, the faces are loose and nothing is inside them
constexpr double kLeastShare = 1e-4;     // of the volume: parts that only touch overlap by their rounding

struct Crossing {
    int ray = 0;
    int entry = 0; // 1 into the solid, -1 out of it
    double depth = 0.0;
};

/// A grid of parallel rays through a mesh. In its frame, ray (i, j) runs along Z through X = i and Y = j.
class Rays {
public:
    Rays(const TriangleMesh& mesh, const glm::dvec3& about, int count) : count_(count)
    {
        // A long or flat mesh gets as many rays as a cube. They run askew, so that no face lines up with their rows.
        const glm::dvec3 size = glm::max(glm::dvec3(mesh.bounds().size()), 1e-30);
        const glm::dmat3 toCube(1.0 / size.x, 0.0, 0.0, 0.0, 1.0 / size.y, 0.0, 0.0, 0.0, 1.0 / size.z);
        const glm::dmat3 askew = glm::mat3_cast(glm::normalize(glm::dquat(0.83, 0.31, 0.41, 0.19))) * toCube;
        glm::dvec3 low(kInfinity);
        glm::dvec3 high(-kInfinity);
        for (const Vec3& vertex : mesh.vertices) {
            corners_.push_back(askew * (glm::dvec3(vertex) - about));
            low = glm::min(low, corners_.back());
            high = glm::max(high, corners_.back());
        }
        const glm::dvec3 pitch = (high - low) / static_cast<double>(count);
        const glm::dvec3 start = low + 0.5 * pitch;
        for (glm::dvec3& corner : corners_) {
            corner = (corner - start) / pitch;
        }
        const glm::dmat3 back = glm::inverse(askew);
        axes_ = {pitch.x * back[0], pitch.y * back[1], pitch.z * back[2]};
        origin_ = back * start;
    }

    /// By ray, and in order along each.
    std::vector<Crossing> crossingsOf(const TriangleMesh& mesh) const
    {
        std::vector<Crossing> found;
        for (const auto& [a, b, c] : mesh.triangles) {
            cross(corners_[a], corners_[b], corners_[c], found);
        }
        std::ranges::sort(found, {}, [](const Crossing& at) { return std::tuple(at.ray, at.depth, at.entry); });
        return found;
    }

    /// Adds the ray's column between two crossings, so many times.
    void add(Moments& sum, const Crossing& from, const Crossing& to, int times) const
    {
        const int row = from.ray / count_;
        const double length = to.depth - from.depth;
        const double volume = times * length * glm::determinant(axes_);
        const glm::dvec3 middle = origin_ + axes_ * glm::dvec3(from.ray % count_, row, from.depth + 0.5 * length);
        sum.volume += volume;
        sum.first += volume * middle;
        sum.second += volume * (glm::outerProduct(middle, middle) +
                                length * length / 12.0 * glm::outerProduct(axes_[2], axes_[2]));
    }

private:
    void cross(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, std::vector<Crossing>& found) const
    {
        const glm::ivec3 first(glm::ceil(glm::min(a, glm::min(b, c))));
        const glm::ivec3 last(glm::floor(glm::max(a, glm::max(b, c))));
        for (int j = first.y; j <= last.y; ++j) {
            for (int i = first.x; i <= last.x; ++i) {
                const auto side = [i, j](const glm::dvec3& p, const glm::dvec3& q) {
                    return (p.x - i) * (q.y - j) - (p.y - j) * (q.x - i);
                };
                const glm::dvec3 weights(side(b, c), side(c, a), side(a, b));
                const bool leaves = glm::all(glm::greaterThan(weights, glm::dvec3(0.0)));
                if (leaves || glm::all(glm::lessThan(weights, glm::dvec3(0.0)))) {
                    const double depth = glm::dot(weights, {a.z, b.z, c.z}) / (weights.x + weights.y + weights.z);
                    found.push_back({j * count_ + i, leaves ? -1 : 1, depth});
                }
            }
        }
    }

    int count_;
    std::vector<glm::dvec3> corners_;
    glm::dmat3 axes_{1.0}; // these two lead back to the mesh's frame
    glm::dvec3 origin_{0.0};
};

struct Sample {
    Moments excess;
    std::size_t crossings = 0;
};

Sample sampleOverlaps(const TriangleMesh& mesh, const glm::dvec3& about, int outward, int count)
{
    const Rays rays(mesh, about, count);
    const std::vector<Crossing> crossings = rays.crossingsOf(mesh);
    Moments sure;
    Moments excess;
    Moments solid;
    int winding = 0;
    double met = 0.0; // rays
    double sound = 0.0;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        winding += outward * crossings[i].entry;
        if (i + 1 == crossings.size() || crossings[i + 1].ray != crossings[i].ray) {
            // A ray that passed through a hole, or grazed an edge, says nothing.
            sure = excess = winding == 0 ? excess : sure;
            met += 1.0;
            sound += winding == 0 ? 1.0 : 0.0;
            winding = 0;
        } else if (winding != 0) {
            rays.add(excess, crossings[i], crossings[i + 1], winding - 1);
            rays.add(solid, crossings[i], crossings[i + 1], 1);
        }
    }
    const bool counts = std::abs(sure.volume) > kLeastShare * solid.volume && sound >= kLeastSoundShare * met;
    return {counts ? sure : Moments{}, crossings.size()};
}

} // namespace

Moments overlapsOf(const TriangleMesh& mesh, const glm::dvec3& about, int outward)
{
    const Sample first = sampleOverlaps(mesh, about, outward, kRaysToLook);
    if (first.excess.volume == 0.0) {
        return {};
    }
    const auto affordable =
        static_cast<int>(kRaysToLook * std::sqrt(kMostCrossings / static_cast<double>(first.crossings)));
    return affordable > kRaysToLook ? sampleOverlaps(mesh, about, outward, std::min(affordable, kRaysToMeasure)).excess
                                    : first.excess;
}

} // namespace tumble::physics
