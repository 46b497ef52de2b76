#include "core/base/hash.h"

#include <xxhash.h>

#include <array>
#include <cinttypes>
#include <cstdio>

namespace tumble {

void Hasher::addBytes(const void* data, std::size_t size)
{
    value_ = XXH3_64bits_withSeed(data, size, value_);
}

std::string Hasher::hex() const
{
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value_);
    return digits.data();
}

} // namespace tumble
