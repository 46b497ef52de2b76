#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <string_view>

// The container of a recording: a header, then parts that are each compressed and checksummed. docs/laboratory.md gives
// the layout.

namespace tumble::engine {

inline constexpr std::uint32_t kRecordingVersion = 1;
inline constexpr std::size_t kMaxPartBytes = std::size_t{1} << 30;

class PartWriter {
public:
    PartWriter();

    /// The tag has four letters.
    Status add(std::string_view tag, std::string_view content);
    const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

struct Part {
    std::string tag;
    std::string content;
};

class PartReader {
public:
    /// The bytes must outlive the reader.
    static Result<PartReader> open(std::string_view bytes);

    /// The error says at which byte the file is cut or damaged.
    Result<Part> next();

private:
    explicit PartReader(std::string_view bytes);

    std::string_view bytes_;
    std::size_t at_;
};

/// Numbers are stored as the machine has them.
template <class Number>
void appendNumber(std::string& bytes, Number number)
{
    bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

/// Takes it off the front. There must be enough bytes.
template <class Number>
Number takeNumber(std::string_view& bytes)
{
    Number number{};
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&number), sizeof(number)));
    return number;
}

} // namespace tumble::engine
