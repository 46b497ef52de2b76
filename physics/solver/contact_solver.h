#pragma once

#include "core/base/jobs.h"
#include "physics/solver/contact_batch.h"

namespace tumble::physics {

/// Colours the manifolds into sets that share no dynamic body, and solves each set eight at a time on all threads.
class ContactSolver {
public:
    void prepare(std::span<const Link> links, Movers& movers, std::uint32_t firstUnmoved, float h, float dt,
                 Jobs& jobs);
    bool touches(std::uint32_t slot) const { return usedColors_[slot] != 0; }
    /// May be called from several threads, for different slots. `reweigh` then updates their contacts.
    void markReweighed(std::uint32_t slot) { reweighed_[slot] = 1; }
    void reweigh(Jobs& jobs);
    void run(BatchPass pass, int substep, Jobs& jobs);
    void store(Jobs& jobs);

private:
    static constexpr int kColors = 32; // the last takes what fits no other, and is solved one by one

    void color(std::span<const Link> links, std::size_t slots);
    void formBatches(std::span<const Link> links);

    std::vector<std::uint32_t> usedColors_; // a bit set per slot
    std::vector<std::uint8_t> keys_;        // per link: its colour, then its kind
    std::vector<std::uint8_t> reweighed_;
    std::vector<Link> sorted_;
    std::vector<ContactBatch> batches_;
    std::vector<BatchRow> rows_;
    std::array<std::uint32_t, kColors + 1> colorStarts_{};
    BatchView view_{};
};

} // namespace tumble::physics
