#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <optional>

namespace tumble::assets {

/// A name from a file. What is not UTF-8 is taken for Latin-1.
std::string asUtf8(const std::string& text);

/// Lower case, without the dot.
std::string suffixOf(const std::filesystem::path& file);

/// A file's bytes. Text formats come back in their plainest spelling (no byte order mark, "\n", decimal points), and
/// cut files that Assimp would take for whole ones are refused. The error names the file.
Result<std::string> readModelBytes(const std::filesystem::path& file);

/// Finds a file that a model in `folder` names, despite back-slashes, wrong letter case, %20 or another machine's
/// path.
std::optional<std::filesystem::path> findSideFile(const std::filesystem::path& folder, std::string name);

} // namespace tumble::assets
