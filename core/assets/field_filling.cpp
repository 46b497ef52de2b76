#include "core/assets/field_filling.h"

#include <algorithm>

namespace tumble::assets {
namespace {

// In voxels.
constexpr float kExactBand = 2.2f;
constexpr float kSearchTolerance = 0.08f;
constexpr float kInterpolationTolerance = 0.17f;

constexpr float kSure = 0.9f;          // of a distance that may be too large by the search's tolerance
constexpr float kSureWhenOpen = 0.45f; // by Harnack's inequality, a winding number moves under 0.4 from a whole one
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
    Filler(DistanceField& field, const FieldSource& source)
        : field_(field), source_(source), size_(field.size / 2 + 1),
          lattice_(static_cast<std::size_t>(size_.x) * size_.y * size_.z)
    {
    }

    glm::ivec3 latticeSize() const { return size_; }

    void probeRow(int y, int z)
    {
        Probe last;
        for (int x = 0; x < size_.x; ++x) {
            last = lattice_[latticeIndex({x, y, z})] = probe(2 * glm::ivec3(x, y, z), last, {2, 0, 0}, false);
        }
    }

    void fillRow(int y, int z)
    {
        for (int x = 0; x < field_.size.x; ++x) {
            const float distance = distanceAt({x, y, z});
            field_.values[field_.index(x, y, z)] = source_.solid ? distance : distance - kShellHalfWidth * field_.voxel;
        }
    }

private:
    std::size_t latticeIndex(glm::ivec3 at) const
    {
        return (static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x;
    }

    /// `voxel` is `steps` past `neighbour`. `last` says that no other probe will start from this one.
    Probe probe(glm::ivec3 voxel, const Probe& neighbour, glm::ivec3 steps, bool last) const
    {
        const Vec3 stride = field_.voxel * Vec3(steps);
        const float apart = glm::length(stride);
        const Vec3 point = field_.origin + field_.voxel * Vec3(voxel);
        const float clearance = neighbour.distance - apart - kExactBand * field_.voxel;
        Probe found{source_.surface.nearest(point, std::clamp(0.1f * clearance, 0.0f, kSearchTolerance * field_.voxel),
                                            neighbour.nearest.leaf)};
        found.distance = glm::length(found.nearest.offset);
        found.inside = neighbour.inside;
        found.sideReach = neighbour.sideReach - apart;
        // No face lies between two points whose empty balls overlap. A ray, too, costs less than a winding number.
        const auto sameSide = [&] {
            return source_.closed && neighbour.sideReach > 0.0f &&
                   (kSure * (neighbour.distance + found.distance) > apart ||
                    source_.solid->isClearBetween(point - stride, point));
        };
        if (source_.solid && found.sideReach <= 0.0f && !(last && sameSide())) {
            // Winding numbers change smoothly away from the surface, and barely at all where they are nearly whole.
            const float winding = source_.solid->enclosure(point);
            found.inside = winding > 0.5f;
            found.sideReach =
                std::abs(winding - 0.5f) > 0.4f ? (source_.closed ? kSure : kSureWhenOpen) * found.distance : 0.0f;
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
        glm::ivec3 fromFarthest = odd;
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
                if (corner.distance > farthest->distance) {
                    farthest = &corner;
                    fromFarthest = odd - 2 * step;
                }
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
        const Probe found = probe(voxel, *farthest, fromFarthest, true);
        return found.inside ? -found.distance : found.distance;
    }

    DistanceField& field_;
    FieldSource source_;
    glm::ivec3 size_;
    std::vector<Probe> lattice_;
};

} // namespace

bool fillField(DistanceField& field, const FieldSource& source, const BakeStage& stage)
{
    field.values.resize(field.index(0, 0, field.size.z));
    Filler filler(field, source);
    return stage.part(0.0f, kLatticeShare).forRows(filler.latticeSize(), [&](int y, int z) {
        filler.probeRow(y, z);
    }) && stage.part(kLatticeShare, 1.0f).forRows(field.size, [&](int y, int z) { filler.fillRow(y, z); });
}

} // namespace tumble::assets
