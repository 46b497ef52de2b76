#include "core/assets/regrouping.h"

#include <set>

namespace tumble::assets {
namespace {

constexpr std::size_t kPartners = 10; // the nearest chunks, which are all that one is tried with

template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

struct Pairing {
    float added = 0.0f; // volume
    std::size_t first = 0;
    std::size_t second = 0;

    auto operator<=>(const Pairing&) const = default;
};

class Merger {
public:
    Merger(std::vector<Chunk>& chunks, const CutSearch& search) : chunks_(chunks), search_(search)
    {
        for (std::size_t i = 0; i < chunks.size(); ++i) {
            bounds_.push_back(chunks[i].hull.surface.bounds());
            alive_.insert(i);
        }
    }

    bool run(std::size_t most, const BakeStage& stage)
    {
        for (const std::size_t chunk : alive_) {
            offer(chunk);
            if (!stage.reach(0.0f)) {
                return false;
            }
        }
        while (!offers_.empty()) {
            const auto [added, first, second] = offers_.extract(offers_.begin()).value();
            if (alive_.contains(first) && alive_.contains(second)) {
                merge(first, second, alive_.size() > most);
                if (!stage.reach(0.5f)) {
                    return false;
                }
            }
        }
        std::vector<Chunk> left;
        left.reserve(alive_.size());
        for (const std::size_t chunk : alive_) {
            left.push_back(std::move(chunks_[chunk]));
        }
        chunks_ = std::move(left);
        return true;
    }

private:
    void offer(std::size_t chunk)
    {
        std::vector<std::pair<float, std::size_t>> near;
        const Aabb& mine = bounds_[chunk];
        for (const std::size_t other : alive_) {
            const Aabb& theirs = bounds_[other];
            const Vec3 apart = glm::max(glm::max(mine.min - theirs.max, theirs.min - mine.max), 0.0f);
            if (other != chunk) {
                near.emplace_back(glm::length(apart) + 0.1f * glm::distance(mine.center(), theirs.center()), other);
            }
        }
        std::ranges::sort(near);
        std::vector<Pairing> pairings(std::min(kPartners, near.size()));
        search_.jobs().forEach(pairings.size(), 1, [&](std::size_t i) {
            const auto [first, second] = std::minmax(chunk, near[i].second);
            const Hull& a = chunks_[first].hull;
            const Hull& b = chunks_[second].hull;
            const float together = search_.hullOf(joined(a.surface.vertices, b.surface.vertices)).volume;
            pairings[i] = {together - a.volume - b.volume, first, second};
        });
        offers_.insert(pairings.begin(), pairings.end());
    }

    void merge(std::size_t first, std::size_t second, bool needed)
    {
        const Chunk& a = chunks_[first];
        const Chunk& b = chunks_[second];
        if (!needed && std::max(a.excess.gap, b.excess.gap) > search_.tolerance()) {
            return;
        }
        Chunk both = search_.chunkOf(a.piece.joinedWith(b.piece), joined(a.cuts, b.cuts));
        if (needed || both.excess.gap <= search_.tolerance()) {
            alive_.erase(first);
            alive_.erase(second);
            alive_.insert(chunks_.size());
            bounds_.push_back(both.hull.surface.bounds());
            chunks_.push_back(std::move(both));
            offer(chunks_.size() - 1);
        }
    }

    std::vector<Chunk>& chunks_;
    const CutSearch& search_;
    std::vector<Aabb> bounds_;
    std::set<std::size_t> alive_;
    std::set<Pairing> offers_;
};

/// The cut that has one chunk below it and the other above, where they meet.
std::optional<Plane> cutBetween(const Chunk& a, const Chunk& b, float reach)
{
    if (!a.hull.surface.bounds().expanded(reach).overlaps(b.hull.surface.bounds())) {
        return std::nullopt;
    }
    for (const Plane& mine : a.cuts) {
        for (const Plane& theirs : b.cuts) {
            if (mine.normal == -theirs.normal && mine.offset == -theirs.offset) {
                return mine;
            }
        }
    }
    return std::nullopt;
}

void moveCut(Chunk& a, Chunk& b, const Plane& plane, const CutSearch& search)
{
    const Piece both = a.piece.joinedWith(b.piece);
    const Cut cut = search.refined(both, search.tried(both, plane), 0.04f);
    if (cut.volume > 0.998f * (a.hull.volume + b.hull.volume)) {
        return;
    }
    std::vector<Plane> cuts = joined(a.cuts, b.cuts);
    std::erase_if(cuts,
                  [&plane](const Plane& old) { return old.normal == plane.normal && old.offset == plane.offset; });
    auto [below, above] = search.split(both, cuts, cut.plane);
    const float allowed = std::max(search.tolerance(), 1.2f * std::max(a.excess.gap, b.excess.gap));
    if (std::max(below.excess.gap, above.excess.gap) <= allowed) {
        a = std::move(below);
        b = std::move(above);
    }
}

} // namespace

bool mergeChunks(std::vector<Chunk>& chunks, std::size_t most, const CutSearch& search, const BakeStage& stage)
{
    return Merger(chunks, search).run(most, stage);
}

bool moveCuts(std::vector<Chunk>& chunks, const CutSearch& search, const BakeStage& stage)
{
    for (std::size_t first = 0; first < chunks.size(); ++first) {
        for (std::size_t second = first + 1; second < chunks.size(); ++second) {
            if (const std::optional<Plane> cut = cutBetween(chunks[first], chunks[second], search.tolerance())) {
                moveCut(chunks[first], chunks[second], *cut, search);
                if (!stage.reach(static_cast<float>(first) / static_cast<float>(chunks.size()))) {
                    return false;
                }
            }
        }
    }
    return true;
}

} // namespace tumble::assets
