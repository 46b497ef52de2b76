#include "core/assets/decomposition.h"

#include "core/assets/regrouping.h"
#include "core/assets/surface_samples.h"

namespace tumble::assets {
namespace {

// Lengths are shares of the mesh's longest side.
constexpr float kLeastThickness = 0.004f; // of a hull around a sheet
constexpr float kLeastTolerance = 3e-4f;  // a finer one would be lost in the padding of flat pieces

/// The chunk that most needs a cut, or null.
Chunk* worstOf(std::vector<Chunk>& chunks, float tolerance)
{
    const auto need = [tolerance](const Chunk& chunk) {
        const float gap = chunk.excess.gap;
        return gap > tolerance ? chunk.excess.volume + 4.0f * gap * gap * gap : 0.0f;
    };
    Chunk& worst = *std::ranges::max_element(chunks, {}, need);
    return need(worst) > 0.0f ? &worst : nullptr;
}

/// False when cancelled.
bool cutChunks(std::vector<Chunk>& chunks, std::size_t most, const CutSearch& search, const BakeStage& stage)
{
    const auto before = static_cast<float>(chunks.size());
    for (Chunk* worst = nullptr; chunks.size() < most && (worst = worstOf(chunks, search.tolerance())) != nullptr;) {
        if (const Cut cut = search.bestCut(*worst); cut.volume < kInfinity) {
            auto [below, above] = search.split(worst->piece, worst->cuts, cut.plane);
            *worst = std::move(below);
            chunks.push_back(std::move(above));
        } else {
            worst->excess = {};
        }
        // The first cuts are through the most triangles.
        const float done = (static_cast<float>(chunks.size()) - before) / (static_cast<float>(most) - before);
        if (!stage.reach(std::sqrt(done))) {
            return false;
        }
    }
    return true;
}

/// Cuts past the budget, and merges back to it. None when cancelled.
std::optional<std::vector<Chunk>> chunksOf(const Solid& solid, std::size_t budget, const CutSearch& search,
                                           const BakeStage& stage)
{
    std::vector<Chunk> chunks{search.chunkOf(Piece::wholeOf(solid), {})};
    if (budget > 1 && !(cutChunks(chunks, budget + budget / 2 + 2, search, stage.part(0.0f, 0.65f)) &&
                        mergeChunks(chunks, budget, search, stage.part(0.65f, 0.7f)) &&
                        cutChunks(chunks, budget, search, stage.part(0.7f, 0.72f)) && // with what merging has saved
                        moveCuts(chunks, search, stage.part(0.72f, 1.0f)))) {
        return std::nullopt;
    }
    return chunks;
}

/// The points of each chunk, and the vertices that simplifying dropped, each with the hull that it is nearest to.
std::vector<std::vector<Vec3>> coveringPoints(const std::vector<Chunk>& chunks, const std::vector<Vec3>& vertices,
                                              Jobs& jobs)
{
    std::vector<std::vector<Vec3>> points;
    std::vector<Aabb> boxes;
    for (const Chunk& chunk : chunks) {
        points.push_back(chunk.piece.points());
        boxes.push_back(chunk.hull.surface.bounds());
    }
    std::vector<std::uint16_t> owners(vertices.size());
    jobs.forEach(vertices.size(), 256, [&](std::size_t i) {
        const Vec3 vertex = vertices[i];
        const auto toBox = [vertex](const Aabb& box) {
            return glm::distance(vertex, glm::clamp(vertex, box.min, box.max));
        };
        const std::size_t start = std::ranges::min_element(boxes, {}, toBox) - boxes.begin();
        float least = kInfinity;
        for (std::size_t turn = 0; turn < chunks.size(); ++turn) {
            const std::size_t chunk = (start + turn) % chunks.size();
            if (const float bound = toBox(boxes[chunk]); bound < least) {
                const float distance = std::max(bound, chunks[chunk].hull.heightOf(vertex));
                owners[i] = distance < least ? chunk : owners[i];
                least = std::min(least, distance);
            }
        }
    });
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        points[owners[i]].push_back(vertices[i]);
    }
    return points;
}

} // namespace

float toleranceOf(float quality, const Aabb& bounds)
{
    const Vec3 size = bounds.size();
    return 0.05f * std::pow(0.04f, quality) * (size.x + size.y + size.z) / 3.0f;
}

Result<Decomposition> decompose(const TriangleMesh& mesh, const DecomposeOptions& options, Jobs& jobs,
                                const Progress& progress)
{
    if (!(options.quality >= 0.0f && options.quality <= 1.0f)) {
        return Error{"the quality must be from 0 to 1"};
    }
    if (options.maxHulls < 1 || options.maxHulls > kMostHulls) {
        return Error{"the number of hulls must be from 1 to " + std::to_string(kMostHulls)};
    }
    if (!(areaOf(mesh) > 0.0)) {
        return Error{"the mesh has no area"};
    }
    const Aabb bounds = mesh.bounds();
    const float side = largestOf(bounds.size());
    TriangleMesh unit = mesh;
    for (Vec3& vertex : unit.vertices) {
        vertex = (vertex - bounds.center()) / side;
    }
    const float tolerance = std::max(toleranceOf(options.quality, bounds) / side, kLeastTolerance);
    const Solid solid(unit, 0.5f * tolerance, static_cast<std::size_t>(600.0f * std::pow(6.0f, options.quality)));
    const CutSearch search(solid, tolerance, jobs);
    const BakeStage stage{jobs, progress};
    const std::optional<std::vector<Chunk>> chunks = chunksOf(solid, options.maxHulls, search, stage.part(0.0f, 0.95f));
    if (!chunks) {
        return Error{"the decomposition was cancelled"};
    }

    const std::vector<std::vector<Vec3>> points = coveringPoints(*chunks, unit.vertices, jobs);
    std::vector<Hull> hulls(points.size());
    std::vector<float> gaps(points.size());
    jobs.forEach(hulls.size(), 1, [&](std::size_t i) {
        // A convex mesh keeps every corner, so that it rolls as it should.
        hulls[i] = quickHull(points[i], hulls.size() > 1 ? 0.08f * tolerance : 0.0f, kLeastThickness);
        gaps[i] = solid.excessOf(hulls[i], (*chunks)[i].piece.faces, tolerance).gap;
    });
    std::ranges::stable_sort(hulls, std::greater(), &Hull::volume);
    Decomposition result{{}, side * std::ranges::max(gaps)};
    result.overBudget = result.gap > 2.0f * side * tolerance;
    for (Hull& hull : hulls) {
        for (Vec3& vertex : hull.surface.vertices) {
            vertex = bounds.center() + side * vertex;
        }
        result.hulls.push_back(std::move(hull.surface));
    }
    stage.reach(1.0f);
    return result;
}

} // namespace tumble::assets
