#pragma once

#include <cstdint>
#include <vector>

namespace tumble::physics {

/// Makes room for a count of items and an eighth more. The world's large arrays would waste much by doubling.
template <class Item>
void makeRoom(std::vector<Item>& items, std::size_t count)
{
    if (count > items.capacity()) {
        items.reserve(count + count / 8 + 16);
    }
}

/// Lengthens the array to at least a count of items.
template <class Item>
void growTo(std::vector<Item>& items, std::size_t count)
{
    if (count > items.size()) {
        makeRoom(items, count);
        items.resize(count);
    }
}

/// The index of a free slot, or of a new one at the end.
template <class Item>
std::uint32_t takeSlot(std::vector<Item>& items, std::vector<std::uint32_t>& free)
{
    if (free.empty()) {
        growTo(items, items.size() + 1);
        return static_cast<std::uint32_t>(items.size() - 1);
    }
    const std::uint32_t slot = free.back();
    free.pop_back();
    return slot;
}

} // namespace tumble::physics
