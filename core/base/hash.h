#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>

namespace tumble {

/// A running 64-bit hash of raw bytes. Feed it only types without padding.
class Hasher {
public:
    void addBytes(const void* data, std::size_t size);

    template <class T>
    void add(const T& item)
    {
        static_assert(std::is_trivially_copyable_v<T>);
        addBytes(&item, sizeof(T));
    }

    template <class Range>
    void addAll(const Range& items)
    {
        const std::span view(items);
        addBytes(view.data(), view.size_bytes());
    }

    std::uint64_t value() const { return value_; }
    std::string hex() const;

private:
    std::uint64_t value_ = 0;
};

} // namespace tumble
