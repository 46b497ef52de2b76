#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tumble::assets {

/// Lower case, without the dot.
std::string suffixOf(const std::filesystem::path& file);

/// Finds a file that a model in `folder` names, despite back-slashes, wrong letter case, %20 or another machine's
/// path.
std::optional<std::filesystem::path> findSideFile(const std::filesystem::path& folder, std::string name);

} // namespace tumble::assets
