#pragma once

#include <compare>
#include <cstdint>

namespace tumble {

inline constexpr std::uint32_t kNoIndex = 0xFFFFFFFF;

/// Names a slot in an array. The generation tells a live occupant from an earlier, removed one.
template <class Tag>
struct Handle {
    std::uint32_t index = kNoIndex;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != kNoIndex; }
    auto operator<=>(const Handle&) const = default;
};

} // namespace tumble
