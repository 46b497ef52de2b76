#include "core/base/jobs.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>

#ifdef TUMBLE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace tumble {
namespace {

/// Tells the thread sanitizer that all before a `leave` happens before all after a later `reach`.
struct Crossing {
#ifdef TUMBLE_THREAD_SANITIZER
    void leave() { __tsan_release(this); }
    void reach() { __tsan_acquire(this); }
#else
    void leave() {}
    void reach() {}
#endif
};

} // namespace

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
    Crossing fork;
    Crossing join;
    fork.leave();
    arena_->arena.execute([&] {
        tbb::parallel_for(Range(0, (count + grain - 1) / grain), [&](const Range& blocks) {
            fork.reach();
            function(context, blocks.begin() * grain, std::min(blocks.end() * grain, count));
            join.leave();
        });
    });
    join.reach();
}

} // namespace tumble
