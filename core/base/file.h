#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace tumble {

/// Tells one version of a file from the next. All missing files have the same one.
struct FileStamp {
    std::filesystem::file_time_type written{};
    std::uintmax_t size = 0;

    static FileStamp of(const std::filesystem::path& file);
    bool operator==(const FileStamp&) const = default;
};

/// The whole file. One of more than `maxBytes` is refused unread. The error names the file.
Result<std::string> readFile(const std::filesystem::path& file, std::uintmax_t maxBytes);

/// Replaces the file in one step: whatever goes wrong, the old contents stay whole. A link is followed, permissions are
/// kept, and a device or pipe is written directly. The error names the file.
Status writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

} // namespace tumble
