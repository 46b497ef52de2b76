#include "core/base/jobs.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>

namespace tumble {

struct Jobs::Arena {
    std::optional<tbb::global_control> raisedLimit;
    tbb::task_arena arena;
};

Jobs::Jobs(int threads)
    : threads_(threads > 0 ? threads : tbb::info::default_concurrency()), arena_(std::make_unique<Arena>())
{
    // oneTBB starts no more threads than there are cores unless it is told to.
    if (threads_ > tbb::info::default_concurrency()) {
        arena_->raisedLimit.emplace(tbb::global_control::max_allowed_parallelism, threads_);
    }
    arena_->arena.initialize(threads_);
}

Jobs::~Jobs() = default;

void Jobs::spread(std::size_t count, std::size_t grain, const void* context, RangeFunction function)
{
    using Range = tbb::blocked_range<std::size_t>;
    arena_->arena.execute([&] {
        tbb::parallel_for(Range(0, (count + grain - 1) / grain), [&](const Range& blocks) {
            function(context, blocks.begin() * grain, std::min(blocks.end() * grain, count));
        });
    });
}

} // namespace tumble
