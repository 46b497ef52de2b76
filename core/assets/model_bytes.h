#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <string>

namespace tumble::assets {

/// A file's bytes. Text formats come back in their plainest spelling (no byte order mark, "\n", decimal points), and
/// cut files that Assimp would take for whole ones are refused. The error names the file.
Result<std::string> readModelBytes(const std::filesystem::path& file);

} // namespace tumble::assets
