#include "physics/solver/contact_solver.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace tumble::physics {
namespace {

constexpr std::size_t kBatchesPerJob = 16;
constexpr int kKinds = 2 * Patch::kMostKept;

/// Sorting a colour by this keeps a batch of spheres from paying for a box's four points, and one of near misses from
/// paying for friction. The two runs meet at their fewest points.
int kindOf(const Link& link)
{
    return Patch::kMostKept + (link.loaded ? link.points - 1 : -link.points);
}

} // namespace

void ContactSolver::prepare(std::span<const Link> links, Movers& movers, std::uint32_t firstUnmoved, float h, float dt,
                            Jobs& jobs)
{
    view_.firstUnmoved = firstUnmoved;
    color(links, movers.size());
    formBatches(links);
    reweighed_.assign(movers.size(), 0);
    view_ = {batches_.data(),
             rows_.data(),
             sorted_.data(),
             static_cast<std::uint32_t>(sorted_.size()),
             &movers,
             reweighed_.data(),
             firstUnmoved,
             h,
             dt};
    jobs.forRanges(colorStarts_.back(), kBatchesPerJob,
                   [this](std::size_t begin, std::size_t end) { fillBatches(view_, begin, end); });
}

void ContactSolver::color(std::span<const Link> links, std::size_t slots)
{
    usedColors_.assign(slots, 0);
    keys_.resize(links.size());
    const auto isDynamicSlot = [this](std::uint32_t slot) {
        return slot != Movers::kFixed && slot < view_.firstUnmoved;
    };
    const auto assign = [&](std::size_t i, int wanted) {
        const int chosen = std::min(wanted, kColors - 1);
        keys_[i] = static_cast<std::uint8_t>(chosen * kKinds + kindOf(links[i]));
        return 1U << chosen;
    };
    for (std::size_t i = 0; i < links.size(); ++i) {
        const Link& link = links[i];
        if (isDynamicSlot(link.a) && isDynamicSlot(link.b)) {
            const std::uint32_t bit = assign(i, std::countr_one(usedColors_[link.a] | usedColors_[link.b]));
            usedColors_[link.a] |= bit;
            usedColors_[link.b] |= bit;
        }
    }
    // Walls come last for each body, so that they have the last word when it is squeezed against one.
    for (std::size_t i = 0; i < links.size(); ++i) {
        const Link& link = links[i];
        if (!isDynamicSlot(link.a) || !isDynamicSlot(link.b)) {
            std::uint32_t& used = usedColors_[isDynamicSlot(link.a) ? link.a : link.b];
            used |= assign(i, static_cast<int>(std::bit_width(used)));
        }
    }
}

void ContactSolver::formBatches(std::span<const Link> links)
{
    std::array<std::uint32_t, kColors * kKinds + 2> starts{};
    for (const std::uint8_t key : keys_) {
        ++starts[key + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    makeRoom(sorted_, links.size());
    sorted_.resize(links.size());
    for (std::size_t i = 0; i < links.size(); ++i) {
        sorted_[starts[keys_[i] + 1]++] = links[i];
    }

    std::uint32_t count = 0;
    std::uint32_t rows = 0;
    for (int color = 0; color < kColors; ++color) {
        colorStarts_[color] = count;
        const std::uint32_t end = starts[(color + 1) * kKinds];
        const std::uint32_t width = color == kColors - 1 ? 1 : kLanes;
        for (std::uint32_t first = starts[color * kKinds]; first < end; first += width) {
            growTo(batches_, count + 1);
            ContactBatch& batch = batches_[count++];
            const std::span own = std::span(sorted_).subspan(first, std::min(width, end - first));
            batch.firstLink = first;
            batch.firstRow = rows;
            batch.links = static_cast<int>(own.size());
            batch.points = std::max(own.front().points, own.back().points);
            batch.rolls = std::any_of(own.begin(), own.end(), [](const Link& link) { return link.rolls; });
            batch.idle = !own.back().loaded;
            rows += batch.rows();
        }
    }
    colorStarts_.back() = count;
    growTo(rows_, rows);
}

void ContactSolver::reweigh(Jobs& jobs)
{
    if (std::memchr(reweighed_.data(), 1, reweighed_.size()) == nullptr) {
        return;
    }
    jobs.forRanges(colorStarts_.back(), 4 * kBatchesPerJob,
                   [this](std::size_t begin, std::size_t end) { reweighBatches(view_, begin, end); });
    std::fill(reweighed_.begin(), reweighed_.end(), 0);
}

void ContactSolver::run(BatchPass pass, int substep, Jobs& jobs)
{
    view_.time = (static_cast<float>(substep) + 0.5f) * view_.h;
    for (int color = 0; color < kColors && colorStarts_[color] < colorStarts_.back(); ++color) {
        const std::size_t first = colorStarts_[color];
        const std::size_t count = colorStarts_[color + 1] - first;
        const bool worthSharing = color < kColors - 1 && count >= 4 * kBatchesPerJob;
        jobs.forRanges(count, worthSharing ? kBatchesPerJob : count, [&](std::size_t begin, std::size_t end) {
            runBatches(pass, view_, first + begin, first + end);
        });
    }
}

void ContactSolver::store(Jobs& jobs)
{
    jobs.forEach(colorStarts_.back(), 4 * kBatchesPerJob, [this](std::size_t i) { storeBatch(view_, batches_[i]); });
}

} // namespace tumble::physics
