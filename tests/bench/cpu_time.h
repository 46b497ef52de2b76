#pragma once

#include <ctime>

namespace tumble::bench {

/// The processor time that `work` takes, in ms. Unlike wall time, it leaves out what other programs take.
template <class Work>
double cpuMilliseconds(const Work& work)
{
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
        return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
    };
    const double start = now();
    work();
    return now() - start;
}

} // namespace tumble::bench
