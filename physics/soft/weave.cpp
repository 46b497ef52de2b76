#include "physics/soft/weave.h"

#include "physics/shapes/box_tree.h"
#include "physics/solver/lanes.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace tumble::physics {
namespace {

constexpr float kShortestLink = 1e-6f;   // m
constexpr float kStraightEnough = 0.75f; // the cosine of the sharpest turn in a thread
constexpr std::size_t kPiecesPerPatch = 8;

void linkRope(Weave& weave)
{
    const std::vector<Vec3>& points = weave.layout.points;
    for (std::uint32_t i = 0; i + 1 < points.size(); ++i) {
        weave.links.push_back({{i, i + 1}, std::max(glm::distance(points[i], points[i + 1]), kShortestLink)});
        weave.pieces.push_back({{i, i + 1, i + 1}, {i, i, i}});
        weave.extent += weave.links.back().rest;
        weave.shares[i] += 1.0f;
        weave.shares[i + 1] += 1.0f;
    }
}

// A link stands for the triangles beside it (Van Gelder, 1998), so stiffness does not depend on the resolution.
void linkCloth(Weave& weave)
{
    const std::vector<Vec3>& points = weave.layout.points;
    const std::uint32_t columns = weave.layout.columns;
    std::map<std::array<std::uint32_t, 2>, std::uint32_t> known;
    for (const TriangleMesh::Triangle& corners : weave.layout.triangles) {
        const Vec3 first = points[corners[0]];
        const float area = 0.5f * glm::length(glm::cross(points[corners[1]] - first, points[corners[2]] - first));
        Weave::Piece& piece = weave.pieces.emplace_back(Weave::Piece{corners});
        weave.extent += area;
        for (int side = 0; side < 3; ++side) {
            const auto [a, b] = std::minmax(corners[side], corners[(side + 1) % 3]);
            const auto [entry, added] = known.try_emplace({a, b}, static_cast<std::uint32_t>(weave.links.size()));
            if (added) {
                const bool diagonal = columns > 0 && a / columns != b / columns && a % columns != b % columns;
                weave.links.push_back(
                    {{a, b}, std::max(glm::distance(points[a], points[b]), kShortestLink), 0.0f, diagonal});
            }
            Weave::Link& link = weave.links[piece.links[side] = entry->second];
            link.width += area / link.rest;
            weave.shares[a] += link.diagonal ? 0.0f : area;
            weave.shares[b] += link.diagonal ? 0.0f : area;
        }
    }
}

/// Points of slivers would be too light to hold their neighbours.
void normalizeShares(std::vector<float>& shares)
{
    const double mean = std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
    for (float& share : shares) {
        share = std::max(share, static_cast<float>(0.1 * mean) + 1e-30f);
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (float& share : shares) {
        share = static_cast<float>(share / total);
    }
}

/// Covers the links with threads, each link once.
class Spinner {
public:
    explicit Spinner(const Weave& weave)
        : weave_(weave), linksAt_(weave.layout.points.size()), used_(weave.links.size()),
          visitor_(weave.layout.points.size(), kNoIndex)
    {
        for (std::uint32_t link = 0; link < weave.links.size(); ++link) {
            linksAt_[weave.links[link].ends[0]].push_back(link);
            linksAt_[weave.links[link].ends[1]].push_back(link);
        }
    }

    std::vector<Weave::Thread> spin()
    {
        std::vector<Weave::Thread> threads;
        for (std::uint32_t seed = 0; seed < weave_.links.size(); ++seed) {
            if (used_[seed]) {
                continue;
            }
            const auto [a, b] = weave_.links[seed].ends;
            Weave::Thread& thread = threads.emplace_back(Weave::Thread{{b, a}, {seed}});
            used_[seed] = true;
            visitor_[a] = visitor_[b] = seed;
            extend(thread, seed);
            std::reverse(thread.points.begin(), thread.points.end());
            std::reverse(thread.links.begin(), thread.links.end());
            extend(thread, seed);
        }
        return threads;
    }

private:
    void extend(Weave::Thread& thread, std::uint32_t seed)
    {
        const SoftLayout& layout = weave_.layout;
        const auto heading = [&](std::uint32_t from, std::uint32_t to) {
            return normalizeOr(layout.points[to] - layout.points[from], Vec3(0.0f));
        };
        while (true) {
            const std::uint32_t end = thread.points.back();
            const std::uint32_t before = thread.points[thread.points.size() - 2];
            float straightest = kStraightEnough;
            std::array best{kNoIndex, kNoIndex};
            for (const std::uint32_t link : linksAt_[end]) {
                const std::uint32_t next = weave_.links[link].ends[0] + weave_.links[link].ends[1] - end;
                const bool regular = layout.isRope() || layout.columns > 0;
                const float straightness =
                    regular ? static_cast<float>(next + before == 2 * end &&
                                                 weave_.links[link].diagonal == weave_.links[seed].diagonal)
                            : glm::dot(heading(before, end), heading(end, next));
                if (!used_[link] && visitor_[next] != seed && straightness > straightest) {
                    straightest = straightness;
                    best = {link, next};
                }
            }
            if (best[0] == kNoIndex) {
                return;
            }
            used_[best[0]] = true;
            visitor_[best[1]] = seed;
            thread.links.push_back(best[0]);
            thread.points.push_back(best[1]);
        }
    }

    const Weave& weave_;
    std::vector<std::vector<std::uint32_t>> linksAt_;
    std::vector<bool> used_;
    std::vector<std::uint32_t> visitor_; // the seed of the last thread through each point
};

void addBatches(Weave& weave, std::vector<Weave::Thread> color)
{
    std::stable_sort(color.begin(), color.end(),
                     [](const auto& a, const auto& b) { return a.links.size() > b.links.size(); });
    for (std::size_t i = 0; i < color.size(); ++i) {
        const auto lane = static_cast<std::uint32_t>(i % kLanes);
        if (lane == 0) {
            const std::uint32_t first =
                weave.batches.empty() ? 0 : weave.batches.back().firstStitch + weave.batches.back().stitches;
            weave.batches.push_back({{}, first, static_cast<std::uint32_t>(color[i].points.size())});
        }
        Weave::Batch& batch = weave.batches.back();
        for (std::uint32_t j = 0; j < color[i].links.size(); ++j) {
            weave.links[color[i].links[j]].place = {batch.firstStitch + j, lane};
        }
        batch.threads.push_back(std::move(color[i]));
    }
    weave.colors.push_back(static_cast<std::uint32_t>(weave.batches.size()));
}

/// Diagonals come first, so that the stiff threads have the last word.
void colorThreads(Weave& weave)
{
    const auto direction = [&](const Weave::Thread& thread) {
        const Weave::Link& link = weave.links[thread.links[0]];
        const std::uint32_t stride = weave.layout.columns > 0 ? link.ends[1] - link.ends[0] : 0;
        return std::pair(!link.diagonal, stride);
    };
    std::vector<Weave::Thread> waiting = Spinner(weave).spin();
    std::stable_sort(waiting.begin(), waiting.end(),
                     [&](const auto& a, const auto& b) { return direction(a) < direction(b); });
    while (!waiting.empty()) {
        const auto wanted = direction(waiting.front());
        std::vector<bool> taken(weave.layout.points.size());
        std::vector<Weave::Thread> color;
        std::vector<Weave::Thread> later;
        for (Weave::Thread& thread : waiting) {
            const bool fits =
                direction(thread) == wanted && std::none_of(thread.points.begin(), thread.points.end(),
                                                            [&](std::uint32_t point) { return taken[point]; });
            for (const std::uint32_t point : thread.points) {
                taken[point] = taken[point] || fits;
            }
            (fits ? color : later).push_back(std::move(thread));
        }
        addBatches(weave, std::move(color));
        waiting = std::move(later);
    }
}

void gatherPatches(Weave& weave)
{
    std::vector<std::uint32_t> order(weave.pieces.size());
    std::iota(order.begin(), order.end(), 0);
    if (!weave.layout.isRope()) {
        BoxTree tree;
        for (const std::uint32_t piece : order) {
            Aabb box;
            for (const std::uint32_t corner : weave.pieces[piece].corners) {
                box.add(weave.layout.points[corner]);
            }
            tree.add(box, piece);
        }
        tree.build();
        order = tree.renumber();
    }
    std::vector<bool> owned(weave.layout.points.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        Weave::Patch& patch = i % kPiecesPerPatch == 0 ? weave.patches.emplace_back() : weave.patches.back();
        patch.pieces.push_back(order[i]);
        for (const std::uint32_t corner : weave.pieces[order[i]].corners) {
            if (!owned[corner]) {
                owned[corner] = true;
                patch.points.push_back(corner);
            }
        }
    }
}

} // namespace

Weave::Weave(SoftLayout source) : layout(std::move(source)), shares(layout.points.size())
{
    layout.isRope() ? linkRope(*this) : linkCloth(*this);
    normalizeShares(shares);
    double total = 0.0;
    int straight = 0;
    for (const Link& link : links) {
        total += link.diagonal ? 0.0f : link.rest;
        straight += link.diagonal ? 0 : 1;
        longestLink = std::max(longestLink, link.rest);
    }
    spacing = static_cast<float>(total / straight);
    colorThreads(*this);
    gatherPatches(*this);
}

} // namespace tumble::physics
