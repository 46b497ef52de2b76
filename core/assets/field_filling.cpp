#include "core/assets/field_filling.h"

#include <algorithm>

namespace tumble::assets {
namespace {

// In voxels.
constexpr float kShellHalfWidth = 0.875f; // over half a diagonal, so that the skin has no gaps
constexpr float kExactBand = 2.2f;
constexpr float kSearchTolerance = 0.08f;
constexpr float kInterpolationTolerance = 0.17f;

constexpr float kSure = 0.9f;          // of a distance that may be too large by the search's tolerance
constexpr float kLatticeShare = 0.35f; // of the time, roughly

/// What the tree says of one point.
struct Probe {
    TriangleTree::Nearest nearest;
    float distance = 0.0f;
    bool inside = false;
    float sideReach = 0.0f; // all points this near are on the same side
};

/// Searches the tree at every second voxel, and fills in the voxels between from those where it safely can.
class Filler {
public:
    Filler(DistanceField& field, const TriangleTree& tree, bool shell)
        : field_(field), tree_(tree), shell_(shell), size_(field.size / 2 + 1),
          lattice_(static_cast<std::size_t>(size_.x) * size_.y * size_.z)
    {
    }

    glm::ivec3 latticeSize() const { return size_; }

    void probeRow(int y, int z)
    {
        Probe last;
        for (int x = 0; x < size_.x; ++x) {
            last = lattice_[latticeIndex({x, y, z})] = probe(2 * glm::ivec3(x, y, z), last, 2.0f * field_.voxel, false);
        }
    }

    void fillRow(int y, int z)
    {
        for (int x = 0; x < field_.size.x; ++x) {
            const float distance = distanceAt({x, y, z});
            field_.values[field_.index(x, y, z)] = shell_ ? distance - kShellHalfWidth * field_.voxel : distance;
        }
    }

private:
    std::size_t latticeIndex(glm::ivec3 at) const
    {
        return (static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x;
    }

    /// `neighbour` is `apart` metres away. `last` says that no other probe will start from this one.
    Probe probe(glm::ivec3 voxel, const Probe& neighbour, float apart, bool last) const
    {
        const Vec3 point = field_.origin + field_.voxel * Vec3(voxel);
        const float clearance = neighbour.distance - apart - kExactBand * field_.voxel;
        Probe found{tree_.nearest(point, std::clamp(0.1f * clearance, 0.0f, kSearchTolerance * field_.voxel),
                                  neighbour.nearest.leaf)};
        found.distance = glm::length(found.nearest.offset);
        found.inside = neighbour.inside;
        found.sideReach = neighbour.sideReach - apart;
        // No face lies between two points whose empty balls overlap.
        const bool sameSide = neighbour.sideReach > 0.0f && kSure * (neighbour.distance + found.distance) > apart;
        if (!shell_ && found.sideReach <= 0.0f && !(sameSide && last)) {
            // Winding numbers change smoothly away from the surface, and barely at all where they are nearly whole.
            const float winding = std::abs(tree_.winding(point));
            found.inside = winding > 0.5f;
            found.sideReach = std::abs(winding - 0.5f) > 0.4f ? kSure * found.distance : 0.0f;
        }
        return found;
    }

    /// The squared distance less |x|² is concave, so the lattice points around a voxel bound it from below, and their
    /// nearest points bound it from above. The mean of the two is exact beside a face, an edge or a corner.
    float distanceAt(glm::ivec3 voxel) const
    {
        const glm::ivec3 low = voxel / 2;
        const glm::ivec3 odd = voxel - 2 * low;
        const int oddAxes = odd.x + odd.y + odd.z;
        const Probe* farthest = &lattice_[latticeIndex(low)];
        bool oneSide = true;
        float squares = 0.0f;
        float upper = 0.0f;
        for (int bits = 0; bits < 8; ++bits) {
            const glm::ivec3 step(bits & 1, bits >> 1 & 1, bits >> 2);
            if (step.x <= odd.x && step.y <= odd.y && step.z <= odd.z) {
                const Probe& corner = lattice_[latticeIndex(low + step)];
                squares += corner.distance * corner.distance;
                upper += lengthSquared(corner.nearest.offset + field_.voxel * Vec3(odd - 2 * step));
                oneSide = oneSide && corner.inside == farthest->inside;
                farthest = corner.distance > farthest->distance ? &corner : farthest;
            }
        }
        const auto corners = static_cast<float>(1 << oddAxes);
        const float apartSquared = static_cast<float>(oddAxes) * field_.voxel * field_.voxel;
        const float lower = std::max(squares / corners - apartSquared, 0.0f);
        const float mean = std::sqrt(0.5f * (lower + upper / corners));
        const bool tight = mean - std::sqrt(lower) < kInterpolationTolerance * field_.voxel;
        if (oddAxes == 0 || (oneSide && tight && mean > (kExactBand + kInterpolationTolerance) * field_.voxel)) {
            return farthest->inside ? -mean : mean;
        }
        const Probe found = probe(voxel, *farthest, std::sqrt(apartSquared), true);
        return found.inside ? -found.distance : found.distance;
    }

    DistanceField& field_;
    const TriangleTree& tree_;
    bool shell_;
    glm::ivec3 size_;
    std::vector<Probe> lattice_;
};

/// Calls `work(y, z)` for every row of a grid, telling the progress between batches. False when cancelled.
template <class Work>
bool forRows(glm::ivec3 size, Jobs& jobs, const Progress& progress, Vec2 shares, const Work& work)
{
    const int rows = size.y * size.z;
    const int batch = std::clamp(rows / 30, 16, 512);
    for (int first = 0; first < rows; first += batch) {
        const int count = std::min(batch, rows - first);
        jobs.forEach(count, 2, [&](std::size_t i) {
            const int row = first + static_cast<int>(i);
            work(row % size.y, row / size.y);
        });
        if (progress &&
            !progress(glm::mix(shares.x, shares.y, static_cast<float>(first + count) / static_cast<float>(rows)))) {
            return false;
        }
    }
    return true;
}

} // namespace

bool fillField(DistanceField& field, const TriangleTree& tree, bool shell, Jobs& jobs, const Progress& progress)
{
    field.values.resize(field.index(0, 0, field.size.z));
    Filler filler(field, tree, shell);
    return forRows(filler.latticeSize(), jobs, progress, {0.0f, kLatticeShare},
                   [&](int y, int z) { filler.probeRow(y, z); }) &&
           forRows(field.size, jobs, progress, {kLatticeShare, 1.0f}, [&](int y, int z) { filler.fillRow(y, z); });
}

} // namespace tumble::assets
