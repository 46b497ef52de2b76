#pragma once

#include <cstddef>

namespace tumble::test {

/// Calls of operator new so far, on all threads. A program that uses this gets a counting operator new.
std::size_t allocationCount();
/// In bytes, since the last call.
std::size_t takeLargestAllocation();

} // namespace tumble::test
