#include "tests/support/allocations.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> count{0};
std::atomic<std::size_t> largest{0};

void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t))
{
    count.fetch_add(1, std::memory_order_relaxed);
    for (std::size_t seen = largest; seen < size && !largest.compare_exchange_weak(seen, size);) {
    }
    void* memory = nullptr;
    const int failure = posix_memalign(&memory, std::max(alignment, sizeof(void*)), std::max<std::size_t>(size, 1));
    return failure == 0 ? memory : nullptr;
}

void* orThrow(void* memory)
{
    return memory != nullptr ? memory : throw std::bad_alloc();
}

} // namespace

std::size_t tumble::test::allocationCount()
{
    return count;
}

std::size_t tumble::test::takeLargestAllocation()
{
    return largest.exchange(0);
}

// The standard library's other forms call these.

void* operator new(std::size_t size)
{
    return orThrow(allocate(size));
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept
{
    return allocate(size);
}

void* operator new(std::size_t size, std::align_val_t alignment)
{
    return orThrow(allocate(size, static_cast<std::size_t>(alignment)));
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}
