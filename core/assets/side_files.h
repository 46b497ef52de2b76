#pragma once

#include <filesystem>
#include <vector>

namespace tumble::assets {

struct SideFile {
    std::filesystem::path file;
    std::filesystem::path place; // where a copy of the model finds a copy of it: relative, and never out of the folder
};

/// The existing files that loading a model reads or that its materials name, each once: material libraries, buffers and
/// textures. None for a model that cannot be read. Assimp is not used, so any file is safe to ask about.
std::vector<SideFile> placedSideFilesOf(const std::filesystem::path& model);

/// The same, without their places.
std::vector<std::filesystem::path> sideFilesOf(const std::filesystem::path& model);

} // namespace tumble::assets
