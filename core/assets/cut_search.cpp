#include "core/assets/cut_search.h"

#include <algorithm>
#include <map>

namespace tumble::assets {
namespace {

constexpr float kSearchThickness = 4e-4f; // of a flat piece, so that its area counts
constexpr std::size_t kFacePlanes = 10;
constexpr int kRefiningRounds = 5;

Plane opposite(const Plane& plane)
{
    return {-plane.normal, -plane.offset};
}

/// The planes of the faces that have most in front of them. In a machined part, the best cuts continue its faces.
std::vector<Plane> facePlanesOf(const Chunk& chunk)
{
    struct Flat {
        Plane plane;
        float largest = 0.0f;
        float weight = 0.0f;
    };
    std::map<std::array<long, 4>, Flat> flats;
    const TriangleMesh& faces = chunk.piece.faces;
    for (std::size_t face = 0; face < faces.triangles.size(); ++face) {
        const Corners corners = cornersOf(faces, face);
        const Vec3 vector = areaVector(corners);
        if (const float area = glm::length(vector); area > 1e-9f) {
            const Plane plane = Plane::through(corners[0], vector / area);
            const Vec4 key = 300.0f * Vec4(plane.normal, plane.offset);
            Flat& flat = flats[{std::lround(key.x), std::lround(key.y), std::lround(key.z), std::lround(key.w)}];
            flat = {area > flat.largest ? plane : flat.plane, std::max(area, flat.largest), flat.weight + area};
        }
    }
    std::vector<Flat> ranked;
    for (auto [key, flat] : flats) {
        float reach = 0.0f;
        for (const Vec3& vertex : chunk.hull.surface.vertices) {
            reach = std::max(reach, flat.plane.heightOf(vertex));
        }
        flat.weight *= reach;
        ranked.push_back(flat);
    }
    std::ranges::stable_sort(ranked, std::greater(), &Flat::weight);
    std::vector<Plane> planes;
    for (const Flat& flat : std::span(ranked).first(std::min(kFacePlanes, ranked.size()))) {
        planes.push_back(flat.plane);
    }
    return planes;
}

/// Across each axis, at a share of the way through the bounds.
std::vector<Plane> slicesOf(const Aabb& bounds, std::initializer_list<float> shares)
{
    std::vector<Plane> planes;
    for (const float share : shares) {
        for (int axis = 0; axis < 3; ++axis) {
            planes.push_back(Plane::through(glm::mix(bounds.min, bounds.max, share), Mat3(1.0f)[axis]));
        }
    }
    return planes;
}

/// A fan of planes through the deepest hollow and the bottom of it.
std::vector<Plane> fanOf(const Excess& excess, int count)
{
    const Vec3 down = normalizeOr(excess.notch - excess.farthest, Vec3(0.0f, 1.0f, 0.0f));
    const Vec3 across = perpendicular(down);
    std::vector<Plane> planes;
    for (int i = 0; i < count; ++i) {
        const Quat turn = glm::angleAxis(kPi * static_cast<float>(i) / static_cast<float>(count), down);
        planes.push_back(Plane::through(excess.notch, turn * across));
    }
    return planes;
}

} // namespace

Hull CutSearch::hullOf(std::span<const Vec3> points) const
{
    return quickHull(points, 0.2f * tolerance_, kSearchThickness);
}

Chunk CutSearch::chunkOf(Piece piece, std::vector<Plane> cuts) const
{
    Hull hull = hullOf(piece.points());
    const Excess excess = solid_.excessOf(hull, piece.faces, tolerance_);
    std::erase_if(cuts, [&](const Plane& cut) {
        return std::ranges::all_of(hull.surface.vertices, [&](Vec3 at) { return cut.heightOf(at) < -tolerance_; });
    });
    return {std::move(piece), std::move(hull), excess, std::move(cuts)};
}

std::array<Chunk, 2> CutSearch::split(const Piece& piece, const std::vector<Plane>& cuts, const Plane& plane) const
{
    std::array<Chunk, 2> sides;
    jobs_.forEach(2, 1, [&](std::size_t side) {
        std::vector<Plane> all = cuts;
        all.push_back(side == 0 ? plane : opposite(plane));
        sides[side] = chunkOf(piece.below(all.back(), solid_), all);
    });
    return sides;
}

Cut CutSearch::tried(const Piece& piece, const Plane& plane) const
{
    const float below = hullOf(piece.below(plane, solid_).points()).volume;
    const float above = below > 0.0f ? hullOf(piece.below(opposite(plane), solid_).points()).volume : 0.0f;
    return {plane, above > 0.0f ? below + above : kInfinity};
}

Cut CutSearch::refined(const Piece& piece, Cut cut, float step) const
{
    const float size = glm::length(piece.faces.bounds().size());
    for (int round = 0; round < kRefiningRounds; ++round) {
        // Tilting about the middle of the section keeps the cut where it is.
        Aabb section;
        for (const Vec3& vertex : piece.below(cut.plane, solid_).faces.vertices) {
            section.add(cut.plane.heightOf(vertex) > -1e-4f ? Aabb{vertex, vertex} : Aabb{});
        }
        const Vec3 near = (section.empty() ? piece.faces.bounds() : section).center();
        const Vec3 normal = cut.plane.normal;
        const Vec3 pivot = near - cut.plane.heightOf(near) * normal;
        const Vec3 across = perpendicular(normal);
        const std::array tilts{across, glm::cross(normal, across)};
        std::array<Cut, 6> moves;
        jobs_.forEach(moves.size(), 1, [&](std::size_t i) {
            const float by = i % 2 == 0 ? step : -step;
            moves[i] = tried(piece, i < 4 ? Plane::through(pivot, glm::normalize(normal + 4.0f * by * tilts[i / 2]))
                                          : Plane{normal, cut.plane.offset + by * size});
        });
        const Cut& best = *std::ranges::min_element(moves, {}, &Cut::volume);
        if (best.volume < 0.9995f * cut.volume) {
            cut = best;
        } else {
            step *= 0.4f;
        }
    }
    return cut;
}

float CutSearch::outlookOf(const Piece& piece, const Plane& plane) const
{
    float volume = 0.0f;
    for (const Chunk& side : split(piece, {}, plane)) {
        float least = side.hull.volume;
        if (side.excess.gap > tolerance_) {
            std::vector<Plane> planes = fanOf(side.excess, 4);
            std::ranges::copy(slicesOf(side.hull.surface.bounds(), {0.5f}), std::back_inserter(planes));
            for (const Plane& next : planes) {
                least = std::min(least, tried(side.piece, next).volume);
            }
        }
        volume += least;
    }
    return volume;
}

Cut CutSearch::bestCut(const Chunk& chunk) const
{
    std::vector<Plane> planes = slicesOf(chunk.hull.surface.bounds(), {0.5f, 0.2f, 0.35f, 0.65f, 0.8f});
    std::ranges::copy(fanOf(chunk.excess, 8), std::back_inserter(planes));
    std::ranges::copy(facePlanesOf(chunk), std::back_inserter(planes));
    std::vector<Cut> cuts(planes.size());
    jobs_.forEach(cuts.size(), 1, [&](std::size_t i) { cuts[i] = tried(chunk.piece, planes[i]); });

    // Halving a ring or a cup gains nothing until the halves are cut too. So the halvings and the cut that gains most
    // are compared by what the next cuts would leave, as in the tree search of Wei et al. 2022.
    std::vector<Cut> finalists(cuts.begin(), cuts.begin() + 3);
    finalists.push_back(refined(chunk.piece, *std::ranges::min_element(cuts, {}, &Cut::volume), 0.05f));
    std::vector<float> scores(finalists.size());
    jobs_.forEach(scores.size(), 1, [&](std::size_t i) {
        const Cut& cut = finalists[i];
        scores[i] = cut.volume < kInfinity ? 0.5f * cut.volume + outlookOf(chunk.piece, cut.plane) : kInfinity;
    });
    return finalists[std::ranges::min_element(scores) - scores.begin()];
}

} // namespace tumble::assets
