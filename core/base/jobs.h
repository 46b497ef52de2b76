#pragma once

#include <cstddef>
#include <memory>

namespace tumble {

/// A set of threads for data-parallel loops.
class Jobs {
public:
    /// Zero threads means one per core.
    explicit Jobs(int threads = 0);
    ~Jobs();
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    int threads() const { return threads_; }

    /// Calls `work(begin, end)` on pieces of [0, count) and waits for them all. Pieces begin at multiples of `grain`,
    /// but their lengths vary with the thread count: results must not depend on where the range is cut.
    template <class Work>
    void forRanges(std::size_t count, std::size_t grain, const Work& work)
    {
        if (threads_ > 1 && count > grain) {
            spread(count, grain, &work, [](const void* context, std::size_t begin, std::size_t end) {
                (*static_cast<const Work*>(context))(begin, end);
            });
        } else if (count > 0) {
            work(std::size_t{0}, count);
        }
    }

    /// Calls `work(i)` for every i in [0, count).
    template <class Work>
    void forEach(std::size_t count, std::size_t grain, const Work& work)
    {
        forRanges(count, grain, [&work](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                work(i);
            }
        });
    }

private:
    using RangeFunction = void (*)(const void* context, std::size_t begin, std::size_t end);
    void spread(std::size_t count, std::size_t grain, const void* context, RangeFunction function);

    struct Arena;
    int threads_;
    std::unique_ptr<Arena> arena_;
};

} // namespace tumble
