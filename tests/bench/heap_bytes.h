#pragma once

#include <malloc.h>

namespace tumble::bench {

/// What the program has allocated and not freed.
inline double heapBytes()
{
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

} // namespace tumble::bench
